id: HUDI-RCA-196
title: The process has run out of file handles
category: environment
mechanism: Every open file and socket counts against a limit. Many log files read at once can reach it, and a leak in a long-lived job reaches any limit in time.
signatures:
  - message: Too many open files
    rank: fallback
    says: Open files and sockets have reached their limit.
needs: [executor-log]
steps:
  - do: "Count the process's handles over a few commits with `lsof`. A count that only climbs is a leak: try the newest patch release, and restart on a schedule until then."
  - do: For a steady count, raise `ulimit -n`, and see with `hudi-rca table health` whether compaction keeps up.
sources:
  - https://github.com/apache/hudi/issues/1913
  - https://github.com/apache/hudi/issues/2429
  - https://github.com/apache/hudi/issues/1908
examples:
  match:
    - |
      java.net.SocketException: Too many open files
        at org.apache.hudi.common.table.HoodieTableMetaClient.<init>(HoodieTableMetaClient.java)
  miss:
    - |
      java.net.SocketException: Too many open files
        at org.apache.iceberg.hadoop.HadoopTableOperations.refresh(HadoopTableOperations.java)
