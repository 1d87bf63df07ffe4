id: HUDI-RCA-294
title: Hive hands Hudi a partition's files in place of its folder
category: input/config
mechanism: For some queries, such as those with LIMIT, Hive lists a partition itself and passes each file on. Hadoop takes `.hoodie_partition_metadata` for a hidden file, and reports it missing although it is there.
signatures:
  - message: "Input path does not exist: \\S{1,500}/\\.hoodie_partition_metadata"
    confidence: medium
needs: [table]
steps:
  - do: Stop Hive from sampling files for a LIMIT.
    set: { hive.limit.optimize.enable: false }
sources:
  - https://github.com/apache/hudi/issues/2145
  - https://github.com/apache/hudi/issues/2251
examples:
  match:
    - |
      java.io.IOException: Input path does not exist: s3://lake/trips/day=5/.hoodie_partition_metadata
  miss:
    - |
      java.io.IOException: Input path does not exist: s3://lake/trips/.hoodie/day=5
