id: HUDI-RCA-109
title: HoodieStreamer finds no checkpoint to resume from
category: input/config
mechanism: The last commits came from another writer, and carry no checkpoint of HoodieStreamer's.
signatures:
  - message: Unable to find previous checkpoint
    alone: true
  - message: Checkpoint is not found in the commit metadata
    alone: true
needs: [table]
steps:
  - do: Find the last checkpoint with `hudi-rca table checkpoints`.
  - do: Pass it once as `--checkpoint`.
    loss: A position that is too late skips the data before it for good. One that is too early reads data twice, which an insert stores twice. A Kafka position that lacks the topic's name is ignored, and `auto.offset.reset` then decides.
    precondition: You know the last position that reached the table.
    gate: decision
    proof: pass-checkpoint
sources:
  - https://github.com/apache/hudi/issues/1985
  - https://github.com/apache/hudi/issues/835
  - https://github.com/apache/hudi/issues/596
examples:
  match:
    - |
      org.apache.hudi.utilities.exception.HoodieStreamerException: Unable to find previous checkpoint. Please double check if this table was indeed built via delta streamer.
    - |
      org.apache.hudi.exception.HoodieException: Checkpoint is not found in the commit metadata: {schema={}}
  miss:
    - |
      org.apache.hudi.exception.HoodieException: Unable to read heartbeat
