id: HUDI-RCA-171
title: The table has no commit to take its schema from
category: input/config
mechanism: Hudi reads the schema from the latest commit that wrote data. A table that is new, or whose recent commits are all empty, has none.
signatures:
  - message: Could not find any data file written for (?:commit|compaction)|No schema found for table at|No instants to incrementally pull
    alone: true
  - message: No value present
    frame: HoodieTableSource\.buildFileIndex
    confidence: medium
    says: Flink found no completed commit to read.
  - message: does not have any schema in commit metadata|Deletes issued without any prior commits|cannot find schema for current table
    alone: true
  - class: HoodieSchemaNotFoundException
  - message: No successful commits under path|No valid instant in Active Timeline
    alone: true
needs: [table]
steps:
  - do: See with `hudi-rca table timeline` whether any completed commit wrote rows.
  - do: Write a batch with at least one row before the read or the sync, and skip the write when a batch is empty.
sources:
  - https://github.com/apache/hudi/issues/1723
  - https://github.com/apache/hudi/pull/4773
  - https://github.com/apache/hudi/pull/9325
  - Hudi's source, BaseHoodieWriteClient and DefaultSource
examples:
  match:
    - |
      java.lang.IllegalArgumentException: Could not find any data file written for commit, so could not get schema for table s3://lake/t
    - |
      java.util.NoSuchElementException: No value present in Option
        at org.apache.hudi.table.HoodieTableSource.buildFileIndex(HoodieTableSource.java)
    - |
      org.apache.hudi.exception.HoodieIOException: Deletes issued without any prior commits
    - |
      org.apache.hudi.exception.HoodieException: No successful commits under path s3://lake/trips
    - |
      org.apache.hudi.exception.HoodieSchemaNotFoundException: No schema found for table at s3://lake/trips
  miss:
    - |
      org.apache.hudi.exception.HoodieException: Get table avro schema error
