id: HUDI-RCA-149
title: There is no Hudi table at the path
category: input/config
mechanism: Hudi found no `.hoodie` folder there. The path is wrong or points inside the table, or no write has created the table yet.
signatures:
  - class: TableNotFoundException
    message: Hoodie table not found in path (?<path>[^\n]{1,500})
    causedBy: FileNotFound
    says: "Hudi looked in: {path}"
    unless: not found in path \S{1,500}\.hoodie/metadata
  - class: FileNotFoundException
    message: ^(?![^\n]{0,500}(?:hoodie\.properties|\.parquet))
    frame: TablePathUtils\.getTablePath$
    rank: fallback
    says: The path that the reader was given does not exist.
  - class: HoodieException
    message: hoodie table at (?<path>\S{1,500}) does not exist
    says: A delete found no table at `{path}`.
steps:
  - do: List {path|the path} with the job's credentials, and check its scheme and bucket. The table's path, also in the catalog, must be the folder that holds `.hoodie`.
  - do: For a new table, let the first write finish before anything reads it.
settled: source
sources:
  - https://github.com/apache/hudi/issues/2282
  - https://github.com/apache/hudi/issues/2834
  - https://github.com/apache/hudi/issues/3906
  - https://github.com/apache/hudi/issues/3044
  - https://github.com/apache/hudi/issues/6405
  - Hudi's source, TableNotFoundException.checkTableValidity
examples:
  match:
    - |
      org.apache.hudi.exception.TableNotFoundException: Hoodie table not found in path s3://lake/t/.hoodie
    - |
      java.io.FileNotFoundException: File does not exist: hdfs://nn/lake/trips
        at org.apache.hudi.common.util.TablePathUtils.getTablePath(TablePathUtils.java)
    - |
      org.apache.hudi.exception.HoodieException: hoodie table at s3://lake/trips does not exist
  miss:
    - |
      org.apache.hudi.exception.HoodieIOException: Could not check if s3a://lake/t is a valid table
        at org.apache.hudi.exception.TableNotFoundException.checkTableValidity(TableNotFoundException.java)
    - |
      org.apache.hudi.exception.TableNotFoundException: Hoodie table not found in path s3://lake/t/.hoodie/metadata/.hoodie
