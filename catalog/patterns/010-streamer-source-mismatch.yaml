id: HUDI-RCA-010
title: HoodieStreamer's source and schema provider do not fit together
category: input/config
mechanism: HoodieStreamer decodes each record with the schema that its schema provider gives. The provider is missing or gives the wrong schema, or the source class expects another encoding than the topic holds.
signatures:
  - message: Commit \d{14,17} (?:failed and rolled-back|has write errors)
    rank: candidate
  - message: Please provide a valid schema provider class|[Ss]chema ?[Pp]rovider (?:has to be|is required|must be)
    says: The source needs a schema provider, and has none.
  - class: NullPointerException
    frame: AvroDeserializer
    context: StreamSync|DeltaSync
    confidence: medium
    says: Records do not have the shape that the schema provider gives.
  - message: (?:Property|Required property) (?<key>hoodie\.(?:delta)?streamer\.schemaprovider\.(?!registry)[\w.]{1,80}) (?:not found|is missing)
    says: The schema provider needs `{key}`, which is not set.
    variant: setting
  - class: SerializationException
    message: Unknown magic byte
    context: hudi\.utilities\.
    confidence: medium
    says: The source expects Avro in the schema registry's framing, and the topic holds something else.
  - class: ClassCastException
    message: ^(?:class )?(?<found>java\.lang\.String|\[B|\S{0,30}avro\.\S{1,60}) cannot be cast to (?:class )?(?:java\.lang\.String|\S{0,30}avro\.generic\.GenericRecord)
    frame: ^org\.apache\.hudi\.utilities\.sources\.\w{0,20}KafkaSource\.lambda
    confidence: medium
    says: Kafka's deserializer gives `{found}`, which is not what this source class reads.
needs: [driver-log, writer-config]
steps:
  - do: Set {key|the setting that the message names} in the `--props` file or with `--hoodie-conf`.
    variants: [setting]
  - do: Read one record from the source, and compare its encoding and fields with `--source-class` and `--schemaprovider-class`.
  - do: For CDC, use the database's own source class with its payload class.
  - do: For Confluent Avro, let the Kafka Avro source fetch schemas from the registry.
  - do: With a transformer, give a real target schema, or no provider at all so that Hudi infers it.
sources:
  - https://github.com/apache/hudi/issues/2515
  - https://github.com/apache/hudi/issues/2149
  - https://github.com/apache/hudi/issues/2589
  - https://github.com/apache/hudi/issues/8519
examples:
  match:
    - |
      org.apache.hudi.exception.HoodieException: Please provide a valid schema provider class!
    - |
      org.apache.kafka.common.errors.SerializationException: Unknown magic byte!
        at org.apache.hudi.utilities.sources.AvroKafkaSource.fetchNewData(AvroKafkaSource.java)
    - |
      java.lang.ClassCastException: java.lang.String cannot be cast to org.apache.avro.generic.GenericRecord
        at org.apache.hudi.utilities.sources.AvroKafkaSource.lambda$toRDD$1(AvroKafkaSource.java)
    - |
      java.lang.NullPointerException
        at org.apache.spark.sql.avro.AvroDeserializer.deserialize(AvroDeserializer.java)
        at org.apache.hudi.utilities.streamer.StreamSync.fetchFromSource(StreamSync.java)
    - |
      java.lang.IllegalArgumentException: Property hoodie.streamer.schemaprovider.source.schema.file not found
  miss:
    - |
      org.apache.hudi.exception.HoodieException: Commit 20220509105215 failed and rolled-back !
        at org.apache.hudi.utilities.deltastreamer.DeltaSync.writeToSink(DeltaSync.java)
