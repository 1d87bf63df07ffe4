id: HUDI-RCA-174
title: A column cannot be converted between Spark and Avro
category: input/config
mechanism: Hudi converts rows between Spark's types and Avro's. Some have no counterpart, such as a column that is only ever null or a map whose keys are not strings, and two given schemas may disagree.
signatures:
  - class: IncompatibleSchemaException
    message: ^(?:Cannot convert (?:Avro|Catalyst|SQL)|Unsupported type|Unexpected type)
    frame: hudi\.(?:AvroConversion|HoodieSparkUtils)|Hoodie\w{0,20}Avro(?:Serializer|Deserializer|SchemaConverters)
  - class: ClassCastException
    message: ^(?:class )?java\.\S{1,100} cannot be cast to (?:class )?(?:java\.|scala\.|org\.apache\.spark\.sql\.Row)
    frame: AvroConversionHelper\$?\.\S{0,20}createConverterToAvro
    confidence: medium
    says: A row's value is not of the type that the target schema has in that position.
  - class: IllegalArgumentException|UnsupportedOperationException
    message: Avro does not support TIME|Unsupported to derive Schema for type
    frame: hudi\.util\.
    says: A Flink column's type or precision has no Avro form in this release.
  - class: ClassCastException
    frame: hudi\.util\.RowDataToAvroConverters
    context: flink\.table\.data\.GenericRowData\.get
    confidence: medium
    says: A row's value is not of the type that the Flink table declares.
  - message: Found recursive reference in Avro schema|cannot convert recursive (?:avro )?record|only support StringType key for|Only UNION of a null type and a non-null type is supported|Cannot convert Avro union of only nulls
  - message: "JsonConverter cannot handle type: (?<type>\\w{1,20})"
    alone: true
    says: The JSON source cannot fill a field of Avro's type {type}.
needs: [schemas]
steps:
  - do: Find the column whose type the message names, and cast it to a plain type before the write.
  - do: See that the schema provider's target schema describes the transformer's output.
    when: streamer
sources:
  - https://github.com/apache/hudi/issues/3113
  - https://github.com/apache/hudi/pull/3195
  - https://github.com/apache/hudi/issues/4043
  - https://github.com/apache/hudi/issues/4522
  - https://github.com/apache/hudi/issues/10895
examples:
  match:
    - |
      org.apache.spark.sql.avro.IncompatibleSchemaException: Cannot convert Avro schema to catalyst type because schema at path key is not compatible
        at org.apache.hudi.AvroConversionHelper$.createConverterToRow(AvroConversionHelper.java)
    - |
      java.lang.IllegalArgumentException: Avro does not support TIMESTAMP type with precision: 9
        at org.apache.hudi.util.AvroSchemaConverter.convertToSchema(AvroSchemaConverter.java)
    - |
      java.lang.ClassCastException: java.lang.String cannot be cast to org.apache.flink.table.data.ArrayData
        at org.apache.flink.table.data.GenericRowData.getArray(GenericRowData.java)
        at org.apache.hudi.util.RowDataToAvroConverters.convert(RowDataToAvroConverters.java)
    - |
      org.apache.hudi.exception.HoodieSchemaException: cannot convert recursive avro record tree
    - |
      java.lang.IllegalArgumentException: JsonConverter cannot handle type: NULL
    - |
      java.lang.ClassCastException: java.lang.String cannot be cast to org.apache.spark.sql.Row
        at org.apache.hudi.AvroConversionHelper$.$anonfun$createConverterToAvro$15(AvroConversionHelper.java)
  miss:
    - |
      org.apache.spark.sql.avro.IncompatibleSchemaException: Unsupported type NULL
        at org.apache.spark.sql.avro.AvroFileFormat.inferSchema(AvroFileFormat.java)
