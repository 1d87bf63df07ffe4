id: HUDI-RCA-279
title: A file was replaced while it was being read
category: environment
mechanism: S3A checks that an object keeps its ETag while it reads. Another process wrote the same name in between, as a writer does with `hoodie.properties` or a lock file.
signatures:
  - class: RemoteFileChangedException
    rank: fallback
steps:
  - do: Run again, and find out which job rewrites that file. Two writers on one table need a lock provider.
settled: source
sources:
  - Hadoop's guide to troubleshooting S3A
  - Hadoop's source, ChangeTracker
examples:
  match:
    - |
      org.apache.hadoop.fs.s3a.RemoteFileChangedException: open `s3a://lake/trips/.hoodie/hoodie.properties': Change reported by S3 during open at position 0.
  miss:
    - |
      org.apache.hadoop.fs.s3a.RemoteFileChangedException: open `s3a://landing/a.csv': Change reported by S3
        at org.apache.spark.sql.execution.datasources.csv.CSVFileFormat.buildReader(CSVFileFormat.java)
