id: HUDI-RCA-147
title: Spark dropped a map-status broadcast while it was being fetched
category: environment
mechanism: When a shuffle output is lost or moved, Spark discards the broadcast that describes the shuffle, and tasks that were reading it fail. It needs no Hudi.
generic: true
signatures:
  - message: Unable to deserialize broadcasted map(?:/merge)? statuses
    causedBy: broadcast
    rank: fallback
    confidence: medium
  - message: Failed to get broadcast_\d
    context: broadcasted map statuses
    rank: fallback
    confidence: medium
needs: [event-log]
steps:
  - do: Look for executors that were lost or decommissioned at that time, and run again on ones that stay.
  - do: Use fewer shuffle partitions, so that the statuses are sent with no broadcast.
    set: { spark.sql.shuffle.partitions: lower }
sources:
  - https://github.com/apache/spark/issues/54723
examples:
  match:
    - |
      org.apache.spark.shuffle.MetadataFetchFailedException: Unable to deserialize broadcasted map statuses for shuffle 1
    - |
      org.apache.spark.shuffle.MetadataFetchFailedException: Unable to deserialize broadcasted map statuses for shuffle 1: java.io.IOException: Failed to get broadcast_3_piece0 of broadcast_3
  miss:
    - |
      org.apache.spark.shuffle.MetadataFetchFailedException: Missing an output location for shuffle 0
