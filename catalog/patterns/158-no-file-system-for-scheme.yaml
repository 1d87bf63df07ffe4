id: HUDI-RCA-158
title: Hadoop has no file system for the path's scheme
category: environment
mechanism: Hudi reaches storage through Hadoop's file systems, and this JVM has none registered for the scheme. Flink's own file-system plugins do not count.
signatures:
  - class: UnsupportedFileSystemException|IOException
    message: 'No FileSystem for scheme:? "?(?<scheme>\w{1,20})'
    says: Nothing handles `{scheme}://`.
steps:
  - do: Put the Hadoop connector for {scheme|the path's scheme} on the main class path. For S3 that is `hadoop-aws` with its SDK.
  - do: Outside EMR and Glue, write S3 paths as `s3a://`, or map `fs.s3.impl` to S3A in `core-site.xml`.
settled: source
sources:
  - https://github.com/apache/hudi/issues/4297
  - https://github.com/apache/hudi/issues/1487
  - https://github.com/apache/hudi/issues/1228
  - Hadoop's source, FileSystem.getFileSystemClass
examples:
  match:
    - |
      org.apache.hudi.exception.HoodieIOException: Failed to get instance of org.apache.hadoop.fs.FileSystem
      Caused by: org.apache.hadoop.fs.UnsupportedFileSystemException: No FileSystem for scheme "s3"
  miss:
    - |
      org.apache.hadoop.fs.UnsupportedFileSystemException: No FileSystem for scheme "s3"
        at org.apache.iceberg.hadoop.Util.getFs(Util.java)
