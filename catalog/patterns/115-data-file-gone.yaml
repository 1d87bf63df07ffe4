id: HUDI-RCA-115
title: A data file of the table is gone
category: environment
mechanism: The file was listed and then not found. For a query, the cleaner usually took a version that it had planned on. For a writer, the listing is stale or something outside Hudi took the file.
generic: true
signatures:
  - class: FileNotFoundException|SparkFileNotFoundException|NoSuchFileException|AnalysisException|RemoteException|TrinoException|PrestoException
    message: /(?<file>[\w-]{1,80}_\d{1,9}-\d{1,9}-\d{1,12}_\d{14,20}\.(?:parquet|orc|hfile)|\.[\w-]{1,80}_\d{14,20}\.log\.[\d_-]{1,40})
    context: FileNotFound|NoSuchFile|does not exist|No such file
    unless: LeaseExpired|lease owner|No lease on|(?:file:|exist:\s)/[\w-]{1,80}_\d{1,9}-\d{1,9}-\d{1,12}_\d{14,20}\.\w{3,7}
    rank: fallback
    says: "`{file}` is not in storage."
needs: [table, writer-config]
questions:
  - "Is the metadata table on, and how many commits ago did this begin? `hudi-rca table health TABLE --verbose` shows the first, and `hudi-rca table find TABLE FILE` gives the file's history."
steps:
  - do: Trace {file|the file} with `hudi-rca table find`, which shows the commit that wrote it and any clean or rollback that removed it.
  - do: When no instant took it, look at the bucket's lifecycle rules and access log, and bring it back from a storage version if there is one.
    when: writer
ladders: [L14]
sources:
  - https://github.com/apache/hudi/issues/11684
  - https://github.com/apache/hudi/issues/12634
  - https://github.com/apache/hudi/issues/4017
  - https://github.com/apache/hudi/issues/6804
  - https://github.com/apache/hudi/issues/5422
reproduced: [0.15.0, 1.2.0]
examples:
  match:
    - |
      java.io.FileNotFoundException: No such file or directory: s3a://lake/t/2cf933ef-fe51-0_87-19419-8663185_20211116163235.parquet
  miss:
    - |
      org.apache.spark.sql.AnalysisException: Path does not exist: file:/2cf933ef-fe51-0_87-19419-8663185_20211116163235.parquet
    - |
      java.io.FileNotFoundException: No such file or directory: s3a://lake/t/part-00000-2cf933ef.snappy.parquet
