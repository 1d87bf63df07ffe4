id: HUDI-RCA-012
title: The checkpoint lies outside what the source still has
category: input/config
mechanism: Retention passed the checkpoint or the topic was made anew, which never heals. Or a broker's latest offset stepped back for a moment, which heals by itself.
signatures:
  - class: OffsetOutOfRangeException
    alone: true
    says: Kafka has no data at the offset that the job asked for.
  - message: Some data may have been lost because they are not available in Kafka|Offsets not available on leader
    alone: true
    says: Kafka has no data at the checkpointed offsets.
  - message: offset was changed from \d{1,19} to \d{1,19}, some data may have been missed|Cannot fetch offset \d{1,19} \(GroupId|Beginning offset \d{1,19} is after the ending offset
    says: A partition of the topic does not have the saved position.
symptoms: [no-new-data, stalled]
needs: [table]
questions:
  - "What are the topic's first and last offsets? `kafka-get-offsets.sh --bootstrap-server HOST --topic TOPIC --time -2` prints the first, and `--time -1` the last."
steps:
  - do: Compare the checkpoint (`hudi-rca table checkpoints`) with the topic's offsets, and again one interval later. When the gap closes, do nothing.
    counterIntuitive: Resetting the checkpoint on a passing regression loses data for no reason.
  - do: When the gap stays, move the checkpoint to a position that the source still has, and record the range that is skipped. For Kafka, its form is `TOPIC,0:OFFSET,1:OFFSET`, with an offset for every partition.
    set: { --checkpoint: that position }
    when: streamer
    loss: Whatever lies between the checkpoint and the new position never reaches the table.
    precondition: The source can no longer supply that range, and its owner agrees with the new position.
    gate: destructive
    proof: move-streamer-checkpoint
  - do: When the gap stays and the job is a Structured Streaming query, start it with a new `checkpointLocation`, with `startingOffsets` that the topic still has, and with a new identifier for Hudi.
    engines: [spark]
    set: { hoodie.datasource.write.streaming.checkpoint.identifier: a name that the table has not seen }
    counterIntuitive: A new query counts its batches from 0. Under the old identifier, Hudi drops each batch whose number it has already committed, with no error.
    loss: Whatever lies between the checkpoint and the new position never reaches the table.
    precondition: The source can no longer supply that range, and its owner agrees with the new position.
    gate: destructive
    proof: move-query-checkpoint
  - do: Keep retention well above your longest outage.
reproduced: [0.14.0, 0.15.0, 1.2.0]
sources:
  - https://github.com/apache/hudi/issues/5823
  - https://github.com/apache/hudi/issues/1653
  - https://github.com/apache/hudi/issues/643
examples:
  match:
    - |
      org.apache.kafka.clients.consumer.OffsetOutOfRangeException: Offsets out of range with no configured reset policy for partitions: {orders-0=229}
        at org.apache.hudi.utilities.streamer.StreamSync.readFromSource(StreamSync.java)
    - |
      java.lang.AssertionError: assertion failed: Beginning offset 900 is after the ending offset 12 for topic trips partition 0
        at org.apache.hudi.HoodieSparkSqlWriter$.write(HoodieSparkSqlWriter.java)
    - |
      org.apache.hudi.utilities.exception.HoodieStreamerException: Some data may have been lost because they are not available in Kafka any more; either the data was aged out by Kafka or the topic may have been deleted
  miss:
    - |
      org.apache.kafka.clients.consumer.OffsetOutOfRangeException: Offsets out of range
        at org.apache.kafka.connect.runtime.WorkerSinkTask.poll(WorkerSinkTask.java)
