id: HUDI-RCA-116
title: A Parquet file is empty or cut short
category: environment
mechanism: The file has no footer. A task opened it and never finished, or it was damaged in storage later.
generic: true
signatures:
  - message: (?<![^\s/])(?<file>[^\s/]{1,200}_\d{1,9}-\d{1,9}-\d{1,12}_\d{14,20}\.parquet)[^\n]{0,400} is not a (?:valid )?Parquet [Ff]ile
    says: "`{file}` has no Parquet footer."
  - class: RuntimeException
    message: (?:^|[\s/])(?<file>[^\s/]{1,200}) is not a Parquet file
    frame: common\.util\.ParquetUtils|ParquetReaderIterator|Hoodie\w{0,20}ParquetReader
    says: "`{file}` has no Parquet footer."
needs: [table]
steps:
  - do: Learn from `hudi-rca table find` whether a commit lists {file|this very file}, and with what size.
  - do: When a commit lists it, the file was damaged afterwards. Bring it back from a storage version or a backup.
    gate: decision
  - do: When none does, a failed task left it (HUDI-RCA-028), and the repair is for a person.
    loss: Rows that only the removed file holds are lost, with no error.
    precondition: Two independent checks show that the table does not need the file, and a copy of it is kept.
    gate: destructive
    proof: remove-truncated-file
sources:
  - https://github.com/apache/hudi/issues/11178
  - https://github.com/apache/hudi/issues/8686
  - https://github.com/apache/hudi/issues/5136
  - https://github.com/apache/hudi/issues/9918
  - https://github.com/apache/hudi/issues/8652
reproduced: [0.15.0, 1.0.2, 1.1.1, 1.2.0]
examples:
  match:
    - |
      java.lang.RuntimeException: s3://lake/t/229164d5-0_25-325-45_20240508183714815.parquet is not a Parquet file (length is too low: 0)
    - |
      io.trino.spi.TrinoException: hdfs://nn/trips/a-3_0-1-6_20240101010101000.parquet is not a valid Parquet File
    - |
      java.lang.RuntimeException: s3://lake/t/a.parquet is not a Parquet file (length is too low: 0)
        at org.apache.hudi.common.util.ParquetUtils.readMetadata(ParquetUtils.java)
  miss:
    - |
      java.lang.RuntimeException: s3://landing/part-0.parquet is not a Parquet file (length is too low: 0)
        at org.apache.spark.sql.execution.datasources.FileScanRDD.compute(FileScanRDD.java)
    - |
      java.lang.RuntimeException: s3://landing/part-0.parquet is not a Parquet file (length is too low: 0)
        at org.apache.spark.sql.execution.datasources.parquet.ParquetUtils$.inferSchema(ParquetUtils.java)
        at org.apache.hudi.HoodieSparkSqlWriter$.write(HoodieSparkSqlWriter.java)
