id: HUDI-RCA-310
title: HoodieStreamer's schema file is missing or is not valid Avro
category: input/config
mechanism: FilebasedSchemaProvider reads the source and target schemas from files when the job starts, before it reads or writes any data.
signatures:
  - class: FileNotFoundException
    message: (?<file>(?:[a-z][a-z\d]{0,9}:)?/[^\s:]{1,500})
    frame: FilebasedSchemaProvider\.
    variant: missing
    says: The schema file `{file}` does not exist.
  - class: SchemaParseException
    message: '"(?<type>[^"]{1,200})" is not a defined name\. The type of the "(?<column>[^"]{1,200})" field'
    frame: FilebasedSchemaProvider\.
    variant: type
    says: The schema file gives the field `{column}` the type `{type}`, which Avro does not know.
  - class: SchemaParseException|AvroTypeException|JsonParseException|JsonEOFException
    frame: FilebasedSchemaProvider\.
    unless: Illegal (?:initial )?character|Can't redefine
    variant: invalid
    says: Avro could not parse the schema file.
needs: [writer-config]
steps:
  - do: Put the schema at {file|the path that the message names}. A `file:` path must exist on the driver's host, which in cluster mode is not the one that you submit from.
    variants: [missing]
  - do: Or correct the path. The target's schema has a key of its own, which ends in `target.schema.file`.
    set: { hoodie.streamer.schemaprovider.source.schema.file: the path of the schema }
    variants: [missing]
  - do: In the schema file, change {type|the unknown type} in the field {column|that the message names} to an Avro type, such as `string`, `int`, `long` or `double`.
    variants: [type]
  - do: Correct the schema file at the place that the message names. It must hold one Avro record schema, as JSON.
    variants: [invalid]
  - do: Start the job again. This attempt wrote nothing to the table, and its checkpoint has not moved.
settled: source
reproduced: [0.14.0]
sources:
  - Hudi's source, FilebasedSchemaProvider
examples:
  match:
    - |
      org.apache.hudi.utilities.exception.HoodieSchemaProviderException: Error reading schema from file file:///srv/orders.avsc
        at org.apache.hudi.utilities.schema.FilebasedSchemaProvider.readAvroSchemaFromFile(FilebasedSchemaProvider.java)
      Caused by: java.io.FileNotFoundException: File file:/srv/orders.avsc does not exist
    - |
      org.apache.avro.SchemaParseException: "dubble" is not a defined name. The type of the "amount" field must be a defined name or a {"type": ...} expression.
        at org.apache.hudi.utilities.schema.FilebasedSchemaProvider.readAvroSchemaFromFile(FilebasedSchemaProvider.java)
    - |
      org.apache.avro.SchemaParseException: Record has no fields: {"type":"record","name":"order"}
        at org.apache.hudi.utilities.schema.FilebasedSchemaProvider.readAvroSchemaFromFile(FilebasedSchemaProvider.java)
  miss:
    - |
      org.apache.hudi.utilities.exception.HoodieSchemaProviderException: Error reading schema from file s3a://conf/orders.avsc
        at org.apache.hudi.utilities.schema.FilebasedSchemaProvider.readAvroSchemaFromFile(FilebasedSchemaProvider.java)
      Caused by: java.net.UnknownHostException: conf.example.org
