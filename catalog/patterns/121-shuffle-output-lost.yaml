id: HUDI-RCA-121
title: Shuffle output was lost with its executor
category: environment
mechanism: The executor that held the shuffle data died or stopped answering. The failed fetch is only a consequence, so the question is why that executor went.
generic: true
signatures:
  - class: FetchFailedException|MetadataFetchFailedException
    causedBy: .
    unless: broadcasted map statuses|OutOfDirectMemory|Direct buffer memory|Too large frame|Size exceeds Integer|Stream is corrupted|Decompression error|FAILED_TO_UNCOMPRESS
    rank: fallback
    says: A task could not fetch shuffle data from another executor.
needs: [event-log, executor-log]
steps:
  - do: Find out why the executor went, from its exit code or the node's events. Memory, an eviction for disk and a reclaimed spot node are the usual reasons.
  - do: On nodes that come and go, use an external shuffle service.
    engines: [spark]
  - do: Or let a node hand its shuffle files over before it leaves.
    set: { spark.decommission.enabled: true, spark.storage.decommission.enabled: true, spark.storage.decommission.shuffleBlocks.enabled: true }
    engines: [spark]
ladders: [L2]
sources:
  - https://github.com/apache/hudi/issues/11241
  - https://github.com/apache/hudi/issues/4713
  - https://github.com/apache/hudi/issues/8532
  - https://github.com/apache/hudi/issues/2154
examples:
  match:
    - |
      org.apache.spark.shuffle.MetadataFetchFailedException: Missing an output location for shuffle 0 partition 65
  miss:
    - |
      java.io.IOException: Failed to connect to worker-1:7337
    - |
      org.apache.spark.shuffle.FetchFailedException: Too large frame: 5454002341
