id: HUDI-RCA-235
title: Hudi asks Spark for a job with no tasks
category: defect
mechanism: Hudi sizes a step by the partitions or files that it has to work on, or by a parallelism setting. Some releases do not guard against a count of zero.
signatures:
  - class: IllegalArgumentException
    message: Positive number of (?:partitions|slices) required|Number of partitions cannot be negative|Number of partitions \(-?\d{1,9}\) (?:must be positive|cannot be negative)
    frame: ^(?:org\.apache\.hudi|com\.uber\.hoodie)\.
    confidence: medium
steps:
  - do: See that no `parallelism` setting of the step is zero. Zero means "automatic" only for writes, from 0.13.
  - do: Skip the step when the batch or the table is empty, or try the newest release.
settled: source
sources:
  - https://github.com/apache/hudi/issues/200
  - https://github.com/apache/hudi/pull/19092
  - Spark's source, ParallelCollectionRDD.slice
examples:
  match:
    - |
      java.lang.IllegalArgumentException: Positive number of partitions required
        at org.apache.spark.rdd.ParallelCollectionRDD$.slice(ParallelCollectionRDD.java)
        at org.apache.hudi.client.common.HoodieSparkEngineContext.map(HoodieSparkEngineContext.java)
  miss:
    - |
      java.lang.IllegalArgumentException: requirement failed: Number of partitions (0) must be positive.
        at org.apache.spark.rdd.RDD.coalesce(RDD.java)
