id: HUDI-RCA-112
title: A name is not allowed in Avro
category: input/config
mechanism: Hudi turns every schema into Avro, whose names hold only letters, digits and underscores, and start with no digit. The table's name becomes one too.
signatures:
  - class: SchemaParseException|HoodieSchemaException
    message: "Illegal (?:initial character|character in): (?<name>[^\\n]{1,200})"
    says: "`{name}` is not a valid Avro name."
    alone: true
steps:
  - do: Rename {name|the column or the table} before the write, with only letters, digits and underscores, and no digit first.
  - do: HoodieStreamer can replace such characters in column names itself.
    when: streamer
    since: 0.14.0
    set: { hoodie.streamer.source.sanitize.invalid.schema.field.names: true }
settled: run
sources:
  - https://github.com/apache/hudi/issues/10553
  - https://github.com/apache/hudi/issues/3460
reproduced: [0.15.0, 1.2.0]
examples:
  match:
    - |
      org.apache.avro.SchemaParseException: Illegal character in: tip-amount
        at org.apache.hudi.avro.HoodieAvroUtils.createNewSchemaField(HoodieAvroUtils.java)
  miss:
    - |
      org.apache.avro.SchemaParseException: Illegal character in: tip-amount
        at org.apache.spark.sql.avro.AvroFileFormat.prepareWrite(AvroFileFormat.java)
