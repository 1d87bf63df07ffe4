id: HUDI-RCA-004
title: Source records do not parse as the inferred schema
category: input/config
mechanism: A JSON or CDC feed sent a field in another shape than earlier records had, often an array for a struct. One such record fails the batch.
signatures:
  - class: BadRecordException|RuntimeException|SparkRuntimeException
    message: Failed to parse a value for data type
    says: A source record has a field of another shape than its schema gives.
  - class: BadRecordException
    causedBy: Json|RuntimeException
    rank: fallback
  - class: HoodieJsonToAvroConversionException
    confidence: medium
    says: A JSON record has a value that its Avro schema does not allow.
  - class: SparkException
    message: Malformed records are detected in record parsing
    context: hudi\.utilities\.
    confidence: medium
    says: A source record does not parse as its schema.
needs: [writer-config]
questions:
  - "What does a source record that fails look like? Print the raw input with `spark.read.text(PATH).show(truncate=False)`, or for Kafka with `kafka-console-consumer.sh --bootstrap-server HOST --topic TOPIC --partition N --offset OFFSET --max-messages 1`."
steps:
  - do: Declare the schema in place of inferring it, and send records that do not fit to an error table.
    set: { hoodie.streamer.schemaprovider.target.schema.file: a schema file }
  - do: For CDC, declare the envelope fields that the transformer adds too. Otherwise every record is rejected.
  - do: Loosen validation only as a last resort. Spark's JSON reader does that when its option `mode` is `DROPMALFORMED` or `PERMISSIVE`.
    loss: Records that do not parse are then dropped or filled with nulls, with no error.
    precondition: You count the rejected records in another way.
    proof: pass-malformed-records
repro: misshapen-record
reproduced: [0.15.0, 1.2.0]
sources:
  - Apache Hudi's failure catalog (hudi-rca skill)
examples:
  match:
    - |
      java.lang.RuntimeException: Failed to parse a value for data type struct<a:int> (current token: START_ARRAY).
        at org.apache.hudi.utilities.streamer.StreamSync.readFromSource(StreamSync.java)
    - |
      org.apache.spark.SparkException: Malformed records are detected in record parsing. Parse Mode: FAILFAST.
        at org.apache.hudi.utilities.streamer.StreamSync.fetchFromSource(StreamSync.java)
    - |
      org.apache.spark.sql.catalyst.util.BadRecordException: com.fasterxml.jackson.core.JsonParseException: Unexpected character
        at org.apache.hudi.utilities.streamer.StreamSync.readFromSource(StreamSync.java)
    - |
      org.apache.hudi.exception.HoodieJsonToAvroConversionException: failed to convert json to avro
  miss:
    - |
      java.lang.RuntimeException: Failed to parse a value for data type struct<a:int> (current token: START_ARRAY).
        at org.apache.spark.sql.catalyst.json.JacksonParser.parse(JacksonParser.java)
