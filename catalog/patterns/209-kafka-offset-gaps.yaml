id: HUDI-RCA-209
title: A Kafka topic has gaps in its offsets
category: input/config
mechanism: Spark's Kafka reader expects a record at every offset. Compacted topics and transactional producers leave offsets with none.
signatures:
  - message: Got wrong record for \S{1,300} \S{1,300} even after seeking
    variant: gap
    says: The reader found no record at an offset that it was to read.
  - message: Failed to get records for compacted
    variant: timeout
    says: The reader already passes over gaps, and no further record came before its poll timed out.
steps:
  - do: Let the reader pass over gaps.
    variants: [gap]
    set: { spark.streaming.kafka.allowNonConsecutiveOffsets: true }
    loss: The reader then also passes over records that the topic really lost.
    precondition: The topic is compacted or has transactional producers.
    proof: pass-offset-gaps
  - do: Wait longer for records. When the offset is the last of its partition, it is most likely the marker of a transaction, and the next record that is produced lets the batch pass.
    variants: [timeout]
    set: { spark.streaming.kafka.consumer.poll.ms: higher }
settled: source
reproduced: [0.14.0]
sources:
  - https://github.com/apache/hudi/issues/8258
  - Spark's source, KafkaDataConsumer
examples:
  match:
    - |
      java.lang.IllegalArgumentException: requirement failed: Got wrong record for spark-executor-g trips-0 even after seeking to offset 5
        at org.apache.hudi.utilities.streamer.StreamSync.writeToSink(StreamSync.java)
    - |
      java.lang.IllegalArgumentException: requirement failed: Failed to get records for compacted spark-executor-g trips-0 after polling for 120000
        at org.apache.hudi.utilities.streamer.StreamSync.writeToSink(StreamSync.java)
  miss:
    - |
      java.lang.IllegalArgumentException: requirement failed: Got wrong record for spark-executor-g trips-0 even after seeking to offset 5
        at org.apache.spark.streaming.kafka010.KafkaRDD.compute(KafkaRDD.java)
