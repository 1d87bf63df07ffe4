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
  - do: Start HoodieStreamer from it.
    set: { --checkpoint: that checkpoint }
    loss: A position that is too late skips the data before it for good. One that is too early reads data twice, which an insert stores twice. A Kafka position that lacks the topic's name is ignored, and `auto.offset.reset` then decides.
    precondition: You know the last position that reached the table.
    gate: decision
    proof: pass-checkpoint
  - do: On a table of version 8 or later, the checkpoint needs a prefix. Look at the last commit of the stream with `hudi-rca table show TABLE INSTANT`. A time that is stored as `streamer.checkpoint.key.v2` takes `resumeFromInstantCompletionTime:`, and any other takes `resumeFromInstantRequestTime:`. Hudi refuses a new checkpoint in a run that also upgrades the table, so pass it with the old release first.
    counterIntuitive: The wrong prefix raises no error. Hudi reads the time on the other clock, and can skip or repeat commits.
    when: hudi-source
    since: 1.0.1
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
