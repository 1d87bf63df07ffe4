id: HUDI-RCA-182
title: Hudi tries to send its file-system view to the executors
category: defect
mechanism: A task of the cleaner or compactor captures the table's view. Views on RocksDB or spilled to disk hold handles that cannot be serialized.
signatures:
  - class: NotSerializableException
    message: ^org\.apache\.hudi\.\S{1,100}\.(?:RocksDBDAO|ExternalSpillableMap|\w{1,20}DiskMap)
steps:
  - do: Keep the file-system view in memory, which Spark can serialize.
    set: { hoodie.filesystem.view.type: MEMORY }
settled: source
sources:
  - https://github.com/apache/hudi/issues/2146
  - https://github.com/apache/hudi/issues/2321
  - https://github.com/apache/hudi/pull/6265
  - Hudi's source, CleanPlanner
examples:
  match:
    - |
      org.apache.spark.SparkException: Task not serializable
      Caused by: java.io.NotSerializableException: org.apache.hudi.common.util.RocksDBDAO
  miss:
    - |
      java.io.NotSerializableException: com.example.Client
        at org.apache.hudi.HoodieSparkSqlWriter$.write(HoodieSparkSqlWriter.java)
