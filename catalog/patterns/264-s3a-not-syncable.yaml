id: HUDI-RCA-264
title: S3A refuses to sync a stream
category: environment
mechanism: Hudi syncs its files as on HDFS. S3A stores nothing before a close, and in Hadoop 3.3.1 it throws.
signatures:
  - message: S3A streams are not Syncable
    alone: true
steps:
  - do: Have S3A warn and go on, as Hadoop does by default from 3.3.2. Outside Spark, the key goes in `core-site.xml`.
    set: { spark.hadoop.fs.s3a.downgrade.syncable.exceptions: true }
  - do: Where that has no effect, move to Hadoop 3.3.2 or later.
settled: source
sources:
  - https://github.com/apache/hudi/issues/9073
  - Hadoop's guide to troubleshooting S3A
  - Hadoop's source, S3ABlockOutputStream
examples:
  match:
    - |
      java.lang.UnsupportedOperationException: S3A streams are not Syncable. See HADOOP-17597.
        at org.apache.hudi.common.table.log.HoodieLogFormatWriter.flush(HoodieLogFormatWriter.java)
  miss:
    - |
      java.lang.UnsupportedOperationException: S3A streams are not Syncable. See HADOOP-17597.
        at org.apache.hadoop.hbase.io.asyncfs.WrapperAsyncFSOutput.flush0(WrapperAsyncFSOutput.java)
