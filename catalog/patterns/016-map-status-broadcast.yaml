id: HUDI-RCA-016
title: Write profiling makes a shuffle too wide to broadcast
category: sizing/scale
mechanism: The simple index makes a shuffle that widens with the number of file groups. Spark broadcasts the map statuses of a wide shuffle, and drops that broadcast when an executor is lost, so that other executors fail while they fetch it.
signatures:
  - message: Unable to deserialize broadcasted map statuses
    context: buildProfile|countByKey
    causedBy: broadcast
    confidence: medium
    says: Executors cannot fetch the shuffle's map statuses while Hudi profiles the write.
  - message: Unable to deserialize broadcasted map statuses
    phases: [index-lookup, workload-profile]
    causedBy: broadcast
    confidence: medium
    says: Executors cannot fetch the shuffle's map statuses while Hudi profiles the write.
needs: [writer-config, table, event-log]
steps:
  - do: Use fewer shuffle partitions in the index.
    set: { hoodie.simple.index.parallelism: lower }
    counterIntuitive: The broadcast grows with the partitions, so more parallelism makes it worse.
  - do: Bring the number of file groups down with clustering.
  - do: Consider the record index, if keys are unique across partitions, or a new table with a bucket index. Their cost does not follow the number of file groups.
sources:
  - Apache Hudi's failure catalog (hudi-rca skill)
examples:
  match:
    - |
      org.apache.hudi.exception.HoodieUpsertException: Failed to upsert
        at org.apache.hudi.table.action.commit.BaseSparkCommitActionExecutor.buildProfile(BaseSparkCommitActionExecutor.java)
      Caused by: org.apache.spark.shuffle.MetadataFetchFailedException: Unable to deserialize broadcasted map statuses for shuffle 1
  miss:
    - |
      org.apache.spark.shuffle.MetadataFetchFailedException: Unable to deserialize broadcasted map statuses for shuffle 1
        at org.apache.spark.rdd.RDD.countByKey(RDD.java)
