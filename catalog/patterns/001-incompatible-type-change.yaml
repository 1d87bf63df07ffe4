id: HUDI-RCA-001
title: A column's type changed in a way that Hudi rejects
category: input/config
mechanism: Hudi accepts only type changes under which stored values can still be read, such as int to long. A decimal fails when it keeps fewer integer digits, or when the table's files hold it in mixed precisions.
signatures:
  - class: SchemaBackwardsCompatibilityException|SchemaCompatibilityException
    message: "backwards compatibility check failed(?:[^']{0,300} field:? '(?:[^'.]{1,200}\\.)?(?<column>[^']{1,200})')?"
    unless: 'issues: \{READER_FIELD_MISSING_DEFAULT_VALUE'
    alone: true
    says: The batch gives `{column}` a type that cannot hold the table's values.
  - class: SchemaCompatibilityException
    message: ^Failed schema compatibility check
    says: The batch's schema cannot read the table's rows.
  - class: AvroTypeException
    message: Cannot encode decimal with (?<what>precision|scale) (?<has>\d{1,3}) as (?:max precision|scale) (?<fits>\d{1,3})
    unless: (?:MercifulJsonConverter|tryUpcastDecimal|ColumnStats|HoodieMetadataPayload|wrapValueIntoAvro|HoodieTableMetadataUtil)[\w.$]{0,100}\(
    alone: true
    variant: decimal
    says: A decimal of {what} {has} does not fit a column of {what} {fits}. The trace does not show which side changed.
  - class: AvroTypeException
    message: ^Found (?<found>[\w.]{1,200}), expecting (?<wanted>[\w.]{1,200})(?![\w.]|, missing required)
    context: Log(?:Record|Block|File)|DataBlock|Merge|Compact|Payload|bytesToAvro
    unless: org\.apache\.hudi\.avro\.model\.|deserializeAvroMetadata|utilities\.deser\.|io\.confluent\.
    confidence: medium
    says: Data written as `{found}` is read with a schema that expects `{wanted}`.
  - class: UnsupportedOperationException
    message: Plain\w{1,20}Dictionary|AvroConverters\$Field\w{1,20}Converter
    context: ParquetReaderIterator|MergeHelper|MergeHandle
    confidence: medium
    says: A stored Parquet column is read as another type.
  - class: AvroRuntimeException|HoodieAvroSchemaException|HoodieSchemaException
    message: cannot support rewrite value for schema type
    alone: true
    says: A stored value cannot be converted to the column's new type.
  - class: SchemaCompatibilityException|IllegalArgumentException
    message: "^[Cc]annot update (?:column '[^']{1,200}' from type|origin type:)"
  - class: ClassCastException
    message: Expected instance of (?:group|primitive) converter but got "\S{0,60}AvroConverters
    alone: true
    confidence: medium
    says: A stored column is nested where the writer's schema has a plain value, or the reverse.
  - class: SchemaCompatibilityException
    message: Failed to reconcile incoming (?:batch )?schema with the table's one
    alone: true
    says: The batch's schema and the table's cannot be merged into one.
  - class: HoodieException
    message: ^Exception when reading log file
    frame: Compactor\.compact
    rank: fallback
    confidence: low
    says: Compaction cannot read a log file. The cause is cut off; a schema change is the usual one.
  - class: HoodieException
    message: ^Exception when reading log file
    rank: candidate
  - message: Failed (?:\w{1,10} )?schema compatibility check|Failed to read schema/check compatibility
    rank: candidate
  - class: ClassCastException
    message: ^(?:class )?(?:java\.lang\.|\S{0,30}avro\.util\.)(?<found>\w{1,30}) cannot be cast to (?:class )?(?:java\.lang\.|\S{0,30}avro\.util\.)(?<wanted>\w{1,30})
    frame: AvroWriteSupport\.writeValue
    context: Failed to merge old record
    confidence: medium
    says: A stored {found} is copied into a column that now wants a {wanted}.
  - class: IllegalArgumentException|SchemaCompatibilityException|HoodieAvroSchemaException
    message: ^cannot rewrite record with different type|^Cannot rewrite [^\n]{1,300} as an? (?:array|map|record)|^Fixed type size change is not|^Only ENUM or STRING type can be converted|Type(?:\([\d,]{1,10}\))? and [^\n]{1,300} are incompatible
    says: A stored value cannot be rewritten in the new type.
  - class: ParquetDecodingException
    message: "incompatible types: (?<kind>optional|required) (?<wanted>\\w{1,30})(?:\\(\\d{1,3}\\))? (?<column>\\S{1,200})[^\\n]{0,100} != \\k<kind> (?!\\k<wanted>\\b)(?<found>\\w{1,30})"
    context: MergeHelper|MergeHandle|Compact|Clustering
    says: A stored file has `{column}` as {found}, and the writer reads it as {wanted}.
  - class: UnsupportedOperationException
    message: AvroConverters\$Field(?<wanted>\w{1,20})Converter
    alone: true
    confidence: medium
    says: A stored file has another type for a column than the {wanted} that it is read as.
  - class: UnsupportedOperationException
    message: Plain(?<found>\w{1,20})Dictionary
    frame: parquet\.avro\.AvroConverters
    alone: true
    confidence: medium
    says: A stored file has a column as {found}, and it is read as another type.
needs: [schemas, table, writer-config]
steps:
  - do: Cast {column|the column} back to the table's type in the batch. That restores writes at once.
    loss: A value that does not fit the table's type loses digits, wraps around or becomes null, with no error unless Spark's ANSI mode is on.
    precondition: Casting the batch's values to that type and back leaves them all as they were.
    proof: cast-back
  - do: When the scale grew, casting back rounds the new digits away. Accept that, or widen the table's column as a planned change. An upgrade does not help.
    variants: [decimal]
    loss: The digits beyond the old scale are rounded away in every row that you write.
    precondition: Nobody needs the extra digits.
    gate: decision
    proof: cast-back-decimal
  - do: To keep a new type, test it with `hudi-rca schema diff`. These two settings together allow more changes than the default does, while reconciling alone allows fewer.
    set: { hoodie.schema.on.read.enable: true, hoodie.datasource.write.reconcile.schema: true }
    loss: After a column is renamed, dropped or retyped, an engine without schema-on-read returns wrong values or fails.
    precondition: Every engine that reads or writes the table supports schema-on-read and keeps it on.
    gate: decision
    proof: change-type
  - do: When a pending compaction already fails on this, restore to a savepoint from before the change of type, and ingest again. With no such savepoint, load a new table from the source. Leave the instant files alone.
    when: merge-on-read
    counterIntuitive: Hudi refuses to unschedule a compaction that has started, and the plan still fails after its partition is overwritten.
    loss: Every commit after the savepoint is undone, and its rows are deleted.
    precondition: All writers are stopped, and the source still has the changes since the savepoint.
    gate: destructive
    proof: restore-wedged-compaction
fixes:
  - { version: 1.2.0, what: a decimal may grow in precision past its byte size, variants: [decimal] }
repro: retyped-column
sources:
  - https://github.com/apache/hudi/issues/11335
  - https://github.com/apache/hudi/issues/10160
  - https://github.com/apache/hudi/issues/8020
  - https://github.com/apache/hudi/issues/1802
  - https://github.com/apache/hudi/issues/5612
  - https://hudi.apache.org/docs/troubleshooting
  - Hudi's source, HoodieAvroUtils and HoodieInternalRowUtils
reproduced: [0.14.0, 0.15.0, 1.1.1, 1.2.0]
examples:
  match:
    - |
      org.apache.avro.AvroTypeException: Cannot encode decimal with precision 15 as max precision 14
        at org.apache.hudi.avro.HoodieAvroUtils.rewritePrimaryType(HoodieAvroUtils.java)
    - |
      org.apache.hudi.exception.SchemaBackwardsCompatibilityException: Schema validation backwards compatibility check failed with the following issues: {MISSING_UNION_BRANCH: reader union lacking writer type: INT for field: 'trips_record.miles'}
    - |
      An error occurred while calling o155.save. Expected instance of group converter but got "org.apache.parquet.avro.AvroConverters$FieldUTF8Converter"
    - |
      org.apache.hudi.exception.HoodieUpsertException: Failed to merge old record into new file for key 1
      Caused by: java.lang.ClassCastException: org.apache.avro.util.Utf8 cannot be cast to java.lang.Number
        at org.apache.parquet.avro.AvroWriteSupport.writeValueWithoutConversion(AvroWriteSupport.java)
    - |
      java.lang.IllegalArgumentException: cannot rewrite record with different type
        at org.apache.hudi.avro.HoodieAvroUtils.rewriteRecordWithNewSchema(HoodieAvroUtils.java)
    - |
      org.apache.parquet.io.ParquetDecodingException: The requested schema is not compatible with the file schema. incompatible types: optional int32 miles != optional int64 miles
        at org.apache.hudi.table.action.commit.HoodieMergeHelper.runMerge(HoodieMergeHelper.java)
    - |
      java.lang.UnsupportedOperationException: org.apache.parquet.avro.AvroConverters$FieldIntegerConverter
        at org.apache.hudi.HoodieSparkSqlWriter$.write(HoodieSparkSqlWriter.java)
    - |
      org.apache.hudi.exception.SchemaCompatibilityException: Failed schema compatibility check for writerSchema :{"type":"record"}, table schema :{"type":"record"}
    - |
      org.apache.avro.AvroTypeException: Found string, expecting long
        at org.apache.hudi.avro.HoodieAvroUtils.bytesToAvro(HoodieAvroUtils.java)
    - |
      java.lang.UnsupportedOperationException: org.apache.parquet.column.values.dictionary.PlainValuesDictionary$PlainLongDictionary
        at org.apache.parquet.avro.AvroConverters$BinaryConverter.setDictionary(AvroConverters.java)
        at org.apache.hudi.common.util.ParquetReaderIterator.hasNext(ParquetReaderIterator.java)
    - |
      org.apache.hudi.exception.HoodieAvroSchemaException: cannot support rewrite value for schema type: "int" since the old schema type is: "string"
    - |
      org.apache.hudi.exception.SchemaCompatibilityException: Cannot update column 'miles' from type 'long' to incompatible type 'int'.
    - |
      org.apache.hudi.exception.SchemaCompatibilityException: Failed to reconcile incoming schema with the table's one
    - |
      org.apache.hudi.exception.HoodieException: Exception when reading log file
        at org.apache.hudi.table.action.compact.HoodieCompactor.compact(HoodieCompactor.java)
  miss:
    - |
      org.apache.avro.AvroTypeException: Cannot encode decimal with precision 34 as max precision 30
        at org.apache.hudi.metadata.HoodieMetadataPayload.createColumnStatsRecord(HoodieMetadataPayload.java)
    - |
      org.apache.hudi.exception.HoodieException: Exception when reading log file
    - |
      org.apache.hudi.exception.HoodieException: Failed to read schema/check compatibility for base path s3://lake/trips
