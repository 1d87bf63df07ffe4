id: HUDI-RCA-003
title: The batch lacks a column that the table has
category: input/config
mechanism: By default a write must carry every column of the table. From 0.13 the driver checks that; before, the merge failed while it read the table's own files.
signatures:
  - class: MissingSchemaFieldException
    message: 'Fields missing from incoming schema: \{(?:[^.}]{1,200}\.)?(?<column>[^}]{1,600})'
    alone: true
    says: Hudi found no `{column}` in the batch.
  - class: SchemaCompatibilityException
    message: Incoming batch schema is not compatible with the table
    alone: true
    variant: unnamed
    says: Hudi rejected the batch's schema, as it does for a dropped or a retyped column. The message does not say which.
  - class: InvalidRecordException
    message: "Parquet/Avro schema mismatch[.:] Avro field (?:'(?<column>[^']{1,200})' )?not found"
    unless: Avro field '(?:element|array|list|key_value|_hoodie_\w{1,30})' not found
    alone: true
    says: A stored file has the column `{column}`, and the writer's schema does not.
  - class: SchemaCompatibilityException
    message: Column dropping is not allowed
    alone: true
    says: The batch lacks a column of the table.
  - message: Failed (?:\w{1,10} )?schema compatibility check|Failed to read schema/check compatibility
    rank: candidate
needs: [schemas, table, writer-config]
steps:
  - do: Put {column|the column} back in the batch as a null of the table's type, such as `cast(null as string)`. Mind logical types such as date.
    loss: An update from such a batch overwrites the stored value of the column with null.
    precondition: Null is the right value for every row of the batch. Otherwise find out why the source lost the column.
    proof: null-column
  - do: Or let Hudi fill in the nulls itself. A column that is lost by accident then passes unnoticed.
    since: 0.14.1
    set: { hoodie.write.set.null.for.missing.columns: true }
    loss: An update from such a batch overwrites the stored value of the column with null.
    precondition: Null is the right value for every row of the batch. Otherwise find out why the source lost the column.
    proof: fill-nulls
  - do: When the column is meant to go, let the table drop it too. `hoodie.avro.schema.validate` has no bearing on this check.
    set: { hoodie.datasource.write.schema.allow.auto.evolution.column.drop: true }
    loss: The column leaves the table, and every file that is rewritten loses its values for good.
    precondition: Nobody needs the column any more.
    gate: decision
    proof: drop-column
  - do: When you add a transformer for this, list the existing ones again. A config layer may replace the list.
    when: streamer
repro: dropped-column
sources:
  - https://github.com/apache/hudi/issues/8040
  - https://github.com/apache/hudi/issues/8341
  - https://github.com/apache/hudi/issues/10555
reproduced: [0.14.0, 0.15.0, 1.2.0]
examples:
  match:
    - |
      org.apache.hudi.exception.MissingSchemaFieldException: Schema validation failed due to missing field. Fields missing from incoming schema: {trips_record.driver}
    - |
      org.apache.hudi.exception.SchemaCompatibilityException: Incoming batch schema is not compatible with the table's one
    - |
      org.apache.parquet.io.InvalidRecordException: Parquet/Avro schema mismatch: Avro field 'shelf_code' not found
    - |
      org.apache.hudi.exception.SchemaCompatibilityException: Column dropping is not allowed
  miss:
    - |
      org.apache.parquet.io.InvalidRecordException: Parquet/Avro schema mismatch: Avro field 'a' not found
        at org.apache.beam.sdk.io.parquet.ParquetIO.read(ParquetIO.java)
    - |
      org.apache.hudi.exception.HoodieException: Failed to read schema/check compatibility for base path s3://lake/trips
