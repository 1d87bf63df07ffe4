id: HUDI-RCA-111
title: A value does not have the Avro type that its schema gives
category: input/config
mechanism: The record was built for one schema and is encoded with another. Nested record names, CDC payloads and old commit metadata have each caused it.
signatures:
  - class: UnresolvedUnionException
    message: Not in union
    confidence: medium
    alone: true
  - class: ClassCastException
    message: ^(?:class )?(?<found>(?:java\.|\S{0,30}avro\.)[\w.$]{1,100}) cannot be cast to (?:class )?(?<wanted>[\w.$]{1,100})
    frame: GenericDatumWriter\.writeWithoutConversion|AvroWriteSupport\.writeValue
    unless: cannot be cast to (?:class )?org\.apache\.hudi\.
    rank: fallback
    confidence: medium
    says: A field holds a `{found}` where its schema wants a `{wanted}`.
  - message: Unable to validate the rewritten record
    alone: true
    says: A row does not fit the schema that it is rewritten to.
needs: [schemas, table]
steps:
  - do: Find the column that holds the wrong value. The message gives its union and value, or the two types.
  - do: Compare the batch with the table by `hudi-rca schema diff`, and see that the payload class suits the source.
sources:
  - https://github.com/apache/hudi/issues/2482
  - https://github.com/apache/hudi/issues/7822
  - https://github.com/apache/hudi/issues/7902
  - https://github.com/apache/hudi/pull/2105
  - Hudi's source, HoodieAvroUtils
examples:
  match:
    - |
      org.apache.avro.UnresolvedUnionException: Not in union ["null","long"]: abc
        at org.apache.hudi.avro.HoodieAvroUtils.avroToBytes(HoodieAvroUtils.java)
    - |
      org.apache.hudi.exception.SchemaCompatibilityException: Unable to validate the rewritten record {} against schema {}
    - |
      java.lang.ClassCastException: java.lang.String cannot be cast to java.lang.Number
        at org.apache.avro.generic.GenericDatumWriter.writeWithoutConversion(GenericDatumWriter.java)
        at org.apache.hudi.avro.HoodieAvroUtils.avroToBytes(HoodieAvroUtils.java)
  miss:
    - |
      org.apache.avro.UnresolvedUnionException: Not in union ["null","long"]: abc
        at io.confluent.kafka.serializers.KafkaAvroSerializer.serialize(KafkaAvroSerializer.java)
