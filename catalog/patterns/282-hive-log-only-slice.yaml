id: HUDI-RCA-282
title: Hive cannot read a file group that has only log files
category: defect
mechanism: Flink, and Spark with some indexes, start a file group with log files alone. Hive's input format for base files expects a base file in each group, and in older releases so does its real-time one.
signatures:
  - message: "Invalid state: base-file has to be present|cannot find dir = \\S{1,500}\\.log\\.\\d"
    confidence: medium
  - class: NullPointerException
    frame: HoodieRealtimeInputFormatUtils\.lambda\$null\$
    confidence: medium
steps:
  - do: Run a compaction, which gives every file group a base file.
  - do: Put the newest `hudi-hadoop-mr-bundle` on Hive's class path, and query the `_rt` table.
settled: source
sources:
  - https://github.com/apache/hudi/issues/2874
  - Hudi's source, HoodieRealtimeInputFormatUtils and HoodieCopyOnWriteTableInputFormat
examples:
  match:
    - |
      java.lang.NullPointerException
        at org.apache.hudi.hadoop.utils.HoodieRealtimeInputFormatUtils.lambda$null$8(HoodieRealtimeInputFormatUtils.java)
    - |
      java.lang.IllegalStateException: Invalid state: base-file has to be present
        at org.apache.hudi.hadoop.HoodieCopyOnWriteTableInputFormat.createFileStatusUnchecked(HoodieCopyOnWriteTableInputFormat.java)
  miss:
    - |
      java.lang.NullPointerException
        at org.apache.hudi.hadoop.HoodieParquetInputFormat.listStatus(HoodieParquetInputFormat.java)
