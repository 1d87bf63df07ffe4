id: HUDI-RCA-128
title: Another attempt holds the HDFS lease on a log file
category: environment
mechanism: A retried task appends to a log file while the lease of the earlier attempt is still in force.
signatures:
  - message: LeaseExpiredException|No lease on|is not the lease owner|Failed to APPEND_FILE
    context: \.log\.\d
    unless: File does not exist
needs: [executor-log]
steps:
  - do: Find out why the first attempt failed, and run again once its lease has run out.
  - do: Turn speculation off.
    when: speculation
    set: { spark.speculation: false }
sources:
  - https://github.com/apache/hudi/issues/590
  - https://github.com/apache/hudi/issues/8970
  - https://github.com/apache/hudi/issues/8992
examples:
  match:
    - |
      org.apache.hadoop.ipc.RemoteException: Failed to APPEND_FILE /t/.f1_20230101010101000.log.1_0-1-0 because lease recovery is in progress
        at org.apache.hudi.common.table.log.HoodieLogFormatWriter.getOutputStream(HoodieLogFormatWriter.java)
  miss:
    - |
      org.apache.hadoop.ipc.RemoteException: No lease on /tmp/out/part-0
    - |
      org.apache.hadoop.hdfs.server.namenode.LeaseExpiredException: No lease on /t/.f1_20230101010101000.log.1_0-1-0 (inode 7): File does not exist.
        at org.apache.hudi.common.table.log.HoodieLogFormatWriter.flush(HoodieLogFormatWriter.java)
