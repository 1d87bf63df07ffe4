id: HUDI-RCA-160
title: Hudi refuses to write with Spark speculation on
category: input/config
mechanism: A speculative copy of a task writes the same files a second time, which can corrupt the table and its indexes.
signatures:
  - message: Spark speculative execution is enabled
steps:
  - do: Turn speculation off for this job. The cluster's defaults may be what turns it on.
    set: { spark.speculation: false }
settled: source
sources:
  - Hudi's source, SparkRDDWriteClient
examples:
  match:
    - |
      org.apache.hudi.exception.HoodieException: Spark speculative execution is enabled (spark.speculation=true). This can lead to duplicate writes and data corruption.
  miss:
    - |
      org.apache.hudi.exception.HoodieException: Failed to update metadata
