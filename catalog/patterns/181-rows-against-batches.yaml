id: HUDI-RCA-181
title: Spark and Hudi's reader disagree on vectorized reading
category: defect
mechanism: Spark plans a scan for rows or for column batches, and Hudi's Parquet reader decides again for itself. On Spark 3.3.2 and later, and with nested columns, the two can differ.
signatures:
  - class: ClassCastException
    message: Row cannot be cast to (?:class )?\S{1,60}\.ColumnarBatch|\.ColumnarBatch cannot be cast to (?:class )?\S{1,60}Row
steps:
  - do: Turn vectorized reading off for this query. It will be slower, so turn it on again once you run a bundle that was built for your exact Spark release.
    set: { spark.sql.parquet.enableVectorizedReader: false }
settled: source
sources:
  - https://github.com/apache/hudi/issues/9172
  - https://github.com/apache/hudi/issues/9305
  - https://github.com/apache/hudi/issues/11106
  - https://github.com/apache/hudi/pull/10265
  - Hudi's source, Spark34LegacyHoodieParquetFileFormat
examples:
  match:
    - |
      java.lang.ClassCastException: org.apache.spark.sql.vectorized.ColumnarBatch cannot be cast to org.apache.spark.sql.catalyst.InternalRow
        at org.apache.hudi.HoodieMergeOnReadRDD.compute(HoodieMergeOnReadRDD.java)
  miss:
    - |
      java.lang.ClassCastException: org.apache.spark.sql.vectorized.ColumnarBatch cannot be cast to org.apache.spark.sql.catalyst.InternalRow
        at org.apache.iceberg.spark.source.BatchDataReader.open(BatchDataReader.java)
