id: HUDI-RCA-262
title: HoodieStreamer's checkpoint is not in its source's form
category: input/config
mechanism: "Each source has its own form of checkpoint: a time in milliseconds for files, and `topic,partition:offset` for Kafka. This one was typed in another form, or left by another source."
signatures:
  - class: NumberFormatException|ArrayIndexOutOfBoundsException
    frame: CheckpointUtils\.strToOffsets$
  - class: NumberFormatException
    frame: PathSelector\.getNextFilePathsAndMaxModificationTime$
steps:
  - do: Compare `--checkpoint`, and the one in the latest commit, with the form that `--source-class` takes.
  - do: Pass one in that form with `--checkpoint`.
    loss: A position that is too late skips the data before it for good. One that is too early reads data twice, which an insert stores twice. A Kafka position that lacks the topic's name is ignored, and `auto.offset.reset` then decides.
    precondition: You know the last position that reached the table.
    gate: decision
    proof: pass-checkpoint
settled: source
reproduced: [0.14.0]
sources:
  - Hudi's source, KafkaOffsetGen and DFSPathSelector
examples:
  match:
    - |
      java.lang.NumberFormatException: For input string: "trips,0:12"
        at org.apache.hudi.utilities.sources.helpers.DFSPathSelector.getNextFilePathsAndMaxModificationTime(DFSPathSelector.java)
    - |
      java.lang.ArrayIndexOutOfBoundsException: 1
        at org.apache.hudi.utilities.sources.helpers.KafkaOffsetGen$CheckpointUtils.strToOffsets(KafkaOffsetGen.java)
  miss:
    - |
      java.lang.NumberFormatException: For input string: "x"
        at org.apache.hudi.utilities.sources.JsonDFSSource.fetchNewData(JsonDFSSource.java)
