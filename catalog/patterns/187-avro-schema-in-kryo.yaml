id: HUDI-RCA-187
title: Kryo cannot copy a value that holds an Avro schema
category: defect
mechanism: A payload, an ordering value or a column statistic keeps an Avro object, and with it a schema that Kryo cannot rebuild. It shows only once records are spilled or shuffled, so small batches pass.
signatures:
  - class: KryoException
    message: Serialization trace:[\s\S]{0,300}\(\S{0,20}org\.apache\.avro\.Schema\$
    causedBy: NullPointerException|UnsupportedOperationException
    unless: Buffer overflow|model\.DeleteRecord
    says: Kryo failed inside an Avro schema. The end of its serialization trace names the field that holds it.
needs: [writer-config]
steps:
  - do: Read the last line of the serialization trace, which names the field that holds the schema. In a payload class of your own, keep bytes there and not a `GenericRecord`.
  - do: Otherwise try the newest release, with Hudi's Kryo registrar.
  - do: More merge memory avoids the spill, and so the failure, until the batch grows.
    set: { hoodie.memory.merge.max.size: higher }
sources:
  - https://github.com/apache/hudi/issues/9443
  - https://github.com/apache/hudi/issues/9891
  - https://github.com/apache/hudi/pull/10455
examples:
  match:
    - |
      com.esotericsoftware.kryo.KryoException: java.lang.NullPointerException
      Serialization trace:
      props (org.apache.avro.Schema$FixedSchema)
      orderingVal (org.apache.hudi.common.model.DefaultHoodieRecordPayload)
        at com.esotericsoftware.kryo.serializers.ObjectField.read(ObjectField.java)
  miss:
    - |
      com.esotericsoftware.kryo.KryoException: java.lang.NullPointerException
      Serialization trace:
      props (org.apache.avro.Schema$FixedSchema)
        at org.apache.beam.runners.spark.SparkRunner.run(SparkRunner.java)
