id: HUDI-RCA-227
title: Spark's save mode does not suit the write
category: input/config
mechanism: Spark's default mode refuses to write where a table exists, and Hudi runs a delete in append mode only.
signatures:
  - message: hoodie table at \S{1,500} already exists|Append is the only save mode applicable
    alone: true
steps:
  - do: Write with `.mode("append")`, for upserts and deletes too.
    counterIntuitive: Overwrite also gets past this error, by wiping the table first.
settled: source
sources:
  - Hudi's source, HoodieSparkSqlWriter
examples:
  match:
    - |
      org.apache.hudi.exception.HoodieException: hoodie table at s3://lake/trips already exists.
  miss:
    - |
      org.apache.hudi.exception.HoodieException: hoodie table with name trips already exists at s3://lake/trips
