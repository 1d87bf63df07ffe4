id: HUDI-RCA-234
title: Something closed the JVM's shared file system
category: environment
mechanism: Hadoop gives every caller in a JVM the same client for a file system. Once one of them closes it, or the JVM starts to shut down, it fails for all.
signatures:
  - class: IOException
    message: ^Filesystem closed|FileSystem is closed
    unless: ShutdownHook|Shutdown in progress|SIGNAL TERM
    confidence: medium
    rank: fallback
steps:
  - do: Look earlier in the log for a shutdown or another failure, of which this is only a consequence.
  - do: Otherwise find the `close()` of a `FileSystem` in your own code or a library, and take it out. `fs.hdfs.impl.disable.cache=true` gives each caller a client of its own.
settled: source
sources:
  - https://github.com/apache/hudi/issues/227
  - https://github.com/apache/hudi/pull/13243
  - Hadoop's source, FileSystem.get and DFSClient.checkOpen
examples:
  match:
    - |
      java.io.IOException: Filesystem closed
        at org.apache.hadoop.hdfs.DFSClient.checkOpen(DFSClient.java)
        at org.apache.hudi.HoodieSparkSqlWriter$.write(HoodieSparkSqlWriter.java)
  miss:
    - |
      java.io.IOException: Stream closed
        at org.apache.hudi.HoodieSparkSqlWriter$.write(HoodieSparkSqlWriter.java)
