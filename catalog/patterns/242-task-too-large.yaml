id: HUDI-RCA-242
title: A task is larger than Spark's message limit
category: sizing/scale
mechanism: The driver sends each task with the data that it closes over. Hudi puts lists of files and write results there, and a very large table or batch takes them past the limit.
generic: true
signatures:
  - message: "Serialized task \\S{1,30} was (?<size>\\d{1,15}) bytes, which exceeds max allowed: spark\\.rpc\\.message\\.maxSize"
    says: One task came to {size} bytes.
steps:
  - do: Raise Spark's limit on a message, which is in MiB and at most 2047.
    set: { spark.rpc.message.maxSize: "512" }
  - do: Touch fewer partitions or files in one run.
settled: source
sources:
  - Spark's source, CoarseGrainedSchedulerBackend
examples:
  match:
    - |
      org.apache.spark.SparkException: Job aborted due to stage failure: Serialized task 9:0 was 200000000 bytes, which exceeds max allowed: spark.rpc.message.maxSize (134217728 bytes).
        at org.apache.hudi.HoodieSparkSqlWriter$.write(HoodieSparkSqlWriter.java)
  miss:
    - |
      org.apache.spark.SparkException: Task not serializable
        at org.apache.hudi.HoodieSparkSqlWriter$.write(HoodieSparkSqlWriter.java)
