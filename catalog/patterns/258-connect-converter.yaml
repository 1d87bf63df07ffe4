id: HUDI-RCA-258
title: Hudi's Kafka Connect sink cannot use the converter's records
category: input/config
mechanism: The sink parses JSON text from StringConverter. It refuses JsonConverter, and cannot use a Connect Struct.
signatures:
  - class: ClassCastException
    frame: AbstractConnectWriter\.writeRecord$
    message: connect\.data\.Struct|java\.util\.HashMap
  - message: Currently JSON objects are not supported|Unsupported Kafka Format type
    alone: true
steps:
  - do: Keep JSON in the topic, and hand it over as text.
    set: { value.converter: org.apache.kafka.connect.storage.StringConverter }
  - do: For a topic in Avro, ingest with HoodieStreamer's AvroKafkaSource.
settled: source
sources:
  - https://github.com/apache/hudi/issues/12324
  - Hudi's source, AbstractConnectWriter
examples:
  match:
    - |
      java.lang.ClassCastException: class org.apache.kafka.connect.data.Struct cannot be cast to class org.apache.avro.generic.GenericRecord
        at org.apache.hudi.connect.writers.AbstractConnectWriter.writeRecord(AbstractConnectWriter.java)
    - |
      java.io.UnsupportedEncodingException: Currently JSON objects are not supported
        at org.apache.hudi.connect.writers.AbstractConnectWriter.writeRecord(AbstractConnectWriter.java)
  miss:
    - |
      java.lang.NullPointerException
        at org.apache.hudi.connect.writers.AbstractConnectWriter.writeRecord(AbstractConnectWriter.java)
