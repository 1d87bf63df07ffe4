id: HUDI-RCA-262
title: HoodieStreamer's checkpoint is not in its source's form
category: input/config
mechanism: "Each source has its own form of checkpoint: a time in milliseconds for files, and `topic,partition:offset` for Kafka. This one was typed in another form, or left by another source."
signatures:
  - class: NumberFormatException|ArrayIndexOutOfBoundsException
    frame: CheckpointUtils\.strToOffsets$
  - class: NumberFormatException
    frame: PathSelector\.getNextFilePathsAndMaxModificationTime$
  - message: Illegal checkpoint key override
    alone: true
    says: From Hudi 1.0.1, a checkpoint for a source that is a Hudi table must say whether it is a request time or a completion time.
steps:
  - do: Compare `--checkpoint`, and the one in the latest commit, with the form that `--source-class` takes.
  - do: Start HoodieStreamer from a checkpoint in that form.
    set: { --checkpoint: the last position that reached the table }
    loss: A position that is too late skips the data before it for good. One that is too early reads data twice, which an insert stores twice. A Kafka position that lacks the topic's name is ignored, and `auto.offset.reset` then decides.
    precondition: You know the last position that reached the table.
    gate: decision
    proof: pass-checkpoint
  - do: On a table of version 8 or later, the checkpoint needs a prefix. Look at the last commit of the stream with `hudi-rca table show TABLE INSTANT`. A time that is stored as `streamer.checkpoint.key.v2` takes `resumeFromInstantCompletionTime:`, and any other takes `resumeFromInstantRequestTime:`. Hudi refuses a new checkpoint in a run that also upgrades the table, so pass it with the old release first.
    counterIntuitive: The wrong prefix raises no error. Hudi reads the time on the other clock, and can skip or repeat commits.
    when: hudi-source
    since: 1.0.1
settled: source
reproduced: [0.14.0]
sources:
  - Hudi's source, KafkaOffsetGen, DFSPathSelector and HoodieIncrSourceCheckpointValUtils
examples:
  match:
    - |
      java.lang.NumberFormatException: For input string: "trips,0:12"
        at org.apache.hudi.utilities.sources.helpers.DFSPathSelector.getNextFilePathsAndMaxModificationTime(DFSPathSelector.java)
    - |
      java.lang.ArrayIndexOutOfBoundsException: 1
        at org.apache.hudi.utilities.sources.helpers.KafkaOffsetGen$CheckpointUtils.strToOffsets(KafkaOffsetGen.java)
    - |
      java.lang.IllegalArgumentException: Illegal checkpoint key override `20250101120000000`. Valid format is either `resumeFromInstantRequestTime:<checkpoint value>` or `resumeFromInstantCompletionTime:<checkpoint value>`.
        at org.apache.hudi.utilities.sources.HoodieIncrSource.translateCheckpoint(HoodieIncrSource.java)
  miss:
    - |
      java.lang.NumberFormatException: For input string: "x"
        at org.apache.hudi.utilities.sources.JsonDFSSource.fetchNewData(JsonDFSSource.java)
