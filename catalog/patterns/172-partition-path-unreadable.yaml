id: HUDI-RCA-172
title: A query cannot turn partition paths back into column values
category: defect
mechanism: Readers parse each partition column's value out of the path. A date format from the timestamp key generator, or a slash inside a value, leaves a path that does not fit the columns.
signatures:
  - message: Failed to parse partition (?:column )?values
    context: partition-path|partition fragments
    alone: true
    variant: slashes
    says: The path has another number of levels than the table has partition columns.
  - message: Failed to cast value `(?<value>[^`]{0,200})` to `\S{1,60}` for partition column `(?<column>[^`]{1,200})`
    says: The path gives `{value}` for `{column}`, which is not of that column's type.
    alone: true
  - class: ClassCastException
    frame: ColumnVectorUtils\.populate$
    says: A partition value from the path has another type than its column.
  - message: Failed to get partition column values from the partition-path|Partition filter for TimestampKeyGenerator cannot be converted
    causedBy: ParseException
    alone: true
  - class: ClassCastException
    message: UTF8String cannot be cast to (?:class )?java\.lang\.(?:Integer|Long)
    frame: HoodieTableFileIndex\.(?:\$anonfun\$)?listMatchingPartitionPaths
needs: [table-properties]
steps:
  - do: Have the query list all partitions before it filters them, which tolerates slashes in values.
    variants: [slashes]
    set: { hoodie.datasource.read.file.index.listing.mode: eager }
  - do: Compare a partition's folder name with the types of the partition columns, and try the query on the newest release that you can run.
  - do: For a new table, partition by a string column of your own that holds the path's value, with no slash in it.
sources:
  - https://github.com/apache/hudi/issues/5198
  - https://github.com/apache/hudi/issues/10678
  - https://github.com/apache/hudi/pull/11501
  - https://github.com/apache/hudi/pull/12165
  - https://github.com/apache/hudi/issues/10823
  - https://github.com/apache/hudi/issues/11140
  - https://github.com/apache/hudi/issues/13942
  - https://github.com/apache/hudi/issues/19651
examples:
  match:
    - |
      org.apache.hudi.exception.HoodieException: Failed to parse partition column values from the partition-path: likely non-encoded slashes being used
    - |
      java.lang.ClassCastException: java.lang.Integer cannot be cast to org.apache.spark.unsafe.types.UTF8String
        at org.apache.spark.sql.execution.vectorized.ColumnVectorUtils.populate(ColumnVectorUtils.java)
        at org.apache.hudi.HoodieBaseRelation.buildScan(HoodieBaseRelation.java)
    - |
      org.apache.hudi.exception.HoodieException: Failed to get partition column values from the partition-path:partition column size: 2, parsed partition value size: 0
    - |
      java.lang.RuntimeException: Failed to cast value `2024/01/01` to `LongType` for partition column `ts`
        at org.apache.hudi.SparkHoodieTableFileIndex.parsePartitionColumnValues(SparkHoodieTableFileIndex.java)
    - |
      java.lang.ClassCastException: org.apache.spark.unsafe.types.UTF8String cannot be cast to java.lang.Long
        at org.apache.hudi.SparkHoodieTableFileIndex.listMatchingPartitionPaths(SparkHoodieTableFileIndex.java)
  miss:
    - |
      java.lang.RuntimeException: Failed to cast value `a` to `LongType` for partition column `ts`
        at org.apache.spark.sql.execution.datasources.PartitioningUtils.parsePartition(PartitioningUtils.java)
