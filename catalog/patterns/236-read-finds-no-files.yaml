id: HUDI-RCA-236
title: A read of the table finds no Parquet file
category: input/config
mechanism: Before 0.9 a read takes a glob with one star for each level of partitions and one for the files. With too few, or on a table with no base file yet, Spark has nothing to take a schema from.
signatures:
  - message: Unable to infer schema for Parquet|No files found for reading in user provided path
    frame: (?:hudi|hoodie)\.(?:DefaultSource|HoodieBootstrapRelation)\.
    unless: HoodieSparkSqlWriter|[Cc]luster
steps:
  - do: On Hudi 0.9 or later, load the base path. Before that, add `/*` for each partition level and one more.
  - do: See with `hudi-rca table layout` that the table has base files.
settled: source
sources:
  - https://github.com/apache/hudi/issues/630
  - https://github.com/apache/hudi/issues/1776
  - Hudi's source, DefaultSource
examples:
  match:
    - |
      org.apache.spark.sql.AnalysisException: Unable to infer schema for Parquet. It must be specified manually.;
        at org.apache.hudi.DefaultSource.createRelation(DefaultSource.java)
  miss:
    - |
      org.apache.spark.sql.AnalysisException: Unable to infer schema for Parquet. It must be specified manually.;
        at org.apache.spark.sql.DataFrameReader.parquet(DataFrameReader.java)
