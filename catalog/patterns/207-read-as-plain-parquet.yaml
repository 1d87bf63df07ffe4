id: HUDI-RCA-207
title: The table is read as a folder of Parquet files
category: input/config
mechanism: A reader that knows nothing of Hudi opens every file under the path, the timeline's included. Had it passed, it would have returned old versions of rows too.
signatures:
  - message: \.hoodie/(?:timeline/)?(?<file>[\w.]{1,100})(?:;[^\n]{0,200})? is not a Parquet file
    unless: \.hoodie/\S{0,100}\.parquet
    says: The timeline's `{file}` was opened as Parquet.
steps:
  - do: Read with `format("hudi")`, or through a catalog table that Hudi's sync made. On Glue, use a DataFrame and not a DynamicFrame.
settled: source
sources:
  - https://github.com/apache/hudi/issues/5891
  - https://github.com/apache/hudi/issues/1695
  - Spark's source, ParquetFileFormat
examples:
  match:
    - |
      java.lang.RuntimeException: s3://lake/trips/.hoodie/20240101010101000.commit is not a Parquet file. expected magic number at tail
  miss:
    - |
      java.lang.RuntimeException: s3://lake/a.csv is not a Parquet file. expected magic number at tail
