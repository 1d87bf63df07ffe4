id: HUDI-RCA-108
title: A required column has no value
category: input/config
mechanism: The writer's schema says that a column cannot be null, and an incoming or stored row has no value for it. A new column without a default does this to every old row.
signatures:
  - class: RuntimeException
    message: "Null-value for required field: (?<column>\\S{1,200})"
    alone: true
    says: "`{column}` is required, and a row has no value for it."
  - class: NullPointerException
    message: null value for \(non-nullable\) \S{1,100} at (?<column>\S{1,200})
    says: "`{column}` is required, and a row has no value for it."
    alone: true
  - message: "issues: \\{READER_FIELD_MISSING_DEFAULT_VALUE: [^']{0,60}'(?<column>[^']{1,200})'"
    says: The new column `{column}` has no default, so stored rows can have no value for it.
  - class: AvroTypeException
    message: missing required field (?<column>\S{1,200})
    unless: (?:hudi|hoodie)\.avro\.model\.
    says: The reader's schema requires `{column}`, which was not written and has no default.
  - class: NullPointerException
    message: null of \w{1,20} in field (?<column>\S{1,200}) of
    unless: avro\.model\.|Archiver(?:V\d)?\.
    says: "`{column}` is required, and a row has no value for it."
  - message: Field (?<column>\S{1,200}) has no default value and is (?:non-nullable|null in old record)
    says: Stored rows have no `{column}`, and it has no default.
  - message: Found null value for the field that is declared as non-nullable|Null map value for |(?:Array|Map) value at path \S{1,200} is not allowed to be null
needs: [schemas, table]
steps:
  - do: Make {column|the column} nullable with a default of null, or give it a value in every row of the batch.
  - do: When the column is an array, rule out HUDI-RCA-101.
sources:
  - https://github.com/apache/hudi/issues/5792
  - https://github.com/apache/hudi/issues/5683
  - https://github.com/apache/hudi/issues/12972
  - https://github.com/apache/hudi/pull/10705
  - Hudi's source, HoodieAvroUtils
examples:
  match:
    - |
      java.lang.RuntimeException: Null-value for required field: remark
        at org.apache.hudi.io.storage.HoodieParquetWriter.writeAvro(HoodieParquetWriter.java)
    - |
      org.apache.avro.AvroTypeException: Found trips_record, expecting trips_record, missing required field fare
        at org.apache.hudi.avro.HoodieAvroUtils.bytesToAvro(HoodieAvroUtils.java)
    - |
      java.lang.NullPointerException: null of string in field rider of trips
        at org.apache.hudi.avro.HoodieAvroUtils.avroToBytes(HoodieAvroUtils.java)
    - |
      org.apache.hudi.exception.SchemaCompatibilityException: Field city has no default value and is non-nullable
    - |
      java.lang.NullPointerException: null value for (non-nullable) string at trips_record.rider
        at org.apache.hudi.avro.HoodieAvroUtils.avroToBytes(HoodieAvroUtils.java)
    - |
      org.apache.hudi.exception.SchemaBackwardsCompatibilityException: Schema validation backwards compatibility check failed with the following issues: {READER_FIELD_MISSING_DEFAULT_VALUE: Field 'trips_record.city' has no default value}
    - |
      java.lang.IllegalArgumentException: Found null value for the field that is declared as non-nullable: StructField(id,IntegerType,false)
        at org.apache.hudi.HoodieSparkSqlWriter$.write(HoodieSparkSqlWriter.java)
  miss:
    - |
      java.lang.RuntimeException: Null-value for required field: remark
        at org.apache.beam.sdk.io.parquet.ParquetIO.write(ParquetIO.java)
