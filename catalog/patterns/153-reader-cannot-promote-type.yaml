id: HUDI-RCA-153
title: Spark cannot read older files after a column was widened
category: defect
mechanism: The column's type changed, but files that no later write touched keep the old type, and Spark's Parquet reader does not convert between the two.
generic: true
signatures:
  - message: '_\d{14,20}\.parquet\. Column: \[(?<column>[^\]]{1,200})\], Expected: (?<wanted>[^\n]{1,60}?), Found: (?<found>\w{1,40})'
    causedBy: SchemaColumnConvertNotSupported
    says: "`{column}` is {wanted} in the table and {found} in an older file."
  - class: ClassCastException
    message: \.Mutable(?<wanted>\w{1,10}) cannot be cast to (?:class )?\S{1,60}\.Mutable(?<found>\w{1,10})
    context: Can not read value at [^\n]{0,600}_\d{14,20}\.parquet
    says: A column is {wanted} in the table and {found} in a file.
  - class: SchemaColumnConvertNotSupportedException
    frame: Hoodie\w{0,30}ParquetFileFormat|hudi\.HoodieBaseRelation
    rank: fallback
    confidence: medium
needs: [table]
steps:
  - do: Try the query with `spark.sql.parquet.enableVectorizedReader=false`, on the newest release that you can run.
    otherJob: query
    engines: [spark]
  - do: For a lasting cure, rewrite the older files, as clustering does.
sources:
  - https://github.com/apache/hudi/issues/7444
  - https://github.com/apache/hudi/issues/3558
  - https://github.com/apache/hudi/issues/11599
  - https://github.com/apache/hudi/issues/10309
  - https://github.com/apache/hudi/issues/9470
examples:
  match:
    - |
      org.apache.spark.sql.execution.QueryExecutionException: Parquet column cannot be converted in file s3://lake/t/2b3377ab-0_1-9-0_20240719141850764.parquet. Column: [n], Expected: bigint, Found: INT32
    - |
      org.apache.spark.sql.execution.datasources.SchemaColumnConvertNotSupportedException: column: [fare], physicalType: INT32, logicalType: bigint
        at org.apache.spark.sql.execution.datasources.parquet.Spark35LegacyHoodieParquetFileFormat.buildReader(Spark35LegacyHoodieParquetFileFormat.java)
    - |
      org.apache.parquet.io.ParquetDecodingException: Can not read value at 1 in block 0 in file s3://lake/t/2b3377ab-0_1-9-0_20240719141850764.parquet
      Caused by: java.lang.ClassCastException: org.apache.spark.sql.catalyst.expressions.MutableLong cannot be cast to org.apache.spark.sql.catalyst.expressions.MutableInt
  miss:
    - |
      org.apache.spark.sql.execution.QueryExecutionException: Parquet column cannot be converted in file s3://lake/t/part-0.parquet. Column: [n], Expected: bigint, Found: INT32
