id: HUDI-RCA-173
title: Schema-on-read cannot find the schema of an older file
category: defect
mechanism: With schema-on-read, a merge looks up the schema of the commit that wrote the base file. When that commit is archived and `.hoodie/.schema` does not reach back to it, there is none.
signatures:
  - class: SchemaParseException|NullPointerException
    frame: InternalSchemaCache\.getInternalSchemaByVersionId
    confidence: medium
  - message: cannot find file schema for current commit
    alone: true
needs: [table, writer-config]
steps:
  - do: Try the newest release of your line, and see that every writer and compactor has the same `hoodie.schema.on.read.enable`.
  - do: Or write without schema-on-read.
    loss: After one write without schema-on-read, the older values of a renamed column read as null throughout the table.
    precondition: No column of the table was ever renamed, dropped or retyped.
    gate: decision
    proof: write-without-schema-on-read
sources:
  - https://github.com/apache/hudi/issues/9358
  - https://github.com/apache/hudi/issues/9902
  - Hudi's source, HoodieMergeHelper
examples:
  match:
    - |
      org.apache.avro.SchemaParseException: Cannot parse <null> schema
        at org.apache.hudi.common.util.InternalSchemaCache.getInternalSchemaByVersionId(InternalSchemaCache.java)
    - |
      org.apache.hudi.exception.HoodieException: cannot find file schema for current commit 20240101101010101
  miss:
    - |
      org.apache.avro.SchemaParseException: Cannot parse <null> schema
        at org.apache.hudi.utilities.schema.FilebasedSchemaProvider.getSourceSchema(FilebasedSchemaProvider.java)
