id: HUDI-RCA-101
title: Parquet's legacy list layout cannot hold or read an array
category: defect
mechanism: By default parquet-avro writes two-level lists. They cannot hold null elements, and are ambiguous around structs of one field, which shows only when an update reads the file back.
signatures:
  - class: NullPointerException
    message: Array contains a null element
    alone: true
    variant: null-element
    says: An array has a null element.
  - class: ClassCastException
    message: '(?:optional|repeated|required) \w{1,30} (?<column>\S{1,200})(?: \(\w{1,20}\))? is not a group'
    alone: true
    variant: read
    says: The list around `{column}` is read back in another shape than it was written.
    frame: AvroRecordConverter\$Avro(?:Collection|Array)Converter
  - class: SchemaParseException
    message: "Can't redefine: (?:array|list|element)\\b"
    alone: true
    variant: read
    says: Nested lists in a stored file cannot be turned back into an Avro schema.
    unless: SchemaProvider\.
  - class: ClassCastException
    message: 'repeated \w{1,30} (?<column>\S{1,200})(?: \(\w{1,20}\))? is not a group'
    alone: true
    variant: read
    says: The list around `{column}` is read back in another shape than it was written.
  - class: ClassCastException
    message: is not a group
    unless: AvroRecordConverter\.<init>
    rank: candidate
needs: [schemas]
steps:
  - do: Filter the nulls out of the array before the write.
    variants: [null-element]
    loss: The arrays lose their null elements, so the positions of the other elements change.
    precondition: No reader depends on those positions.
    proof: filter-null-elements
  - do: Find the array around {column|the column} in the schema. When it holds a struct with one field, give that struct a second field.
    variants: [read]
  - do: For a new table, write three-level lists. On 0.14, mixing them with existing two-level files can break reads.
    set: { spark.hadoop.parquet.avro.write-old-list-structure: false }
    gate: decision
sources:
  - https://github.com/apache/hudi/issues/5701
  - https://github.com/apache/hudi/issues/2265
  - https://github.com/apache/hudi/issues/5985
  - https://github.com/apache/hudi/issues/9141
  - https://github.com/apache/hudi/issues/7717
  - Parquet's source, AvroWriteSupport and AvroRecordConverter
examples:
  match:
    - |
      java.lang.ClassCastException: optional binary tag (UTF8) is not a group
        at org.apache.parquet.avro.AvroRecordConverter$AvroCollectionConverter$ElementConverter.<init>(AvroRecordConverter.java)
        at org.apache.hudi.common.util.ParquetReaderIterator.hasNext(ParquetReaderIterator.java)
    - |
      java.lang.ClassCastException: repeated binary array (STRING) is not a group
        at org.apache.hudi.HoodieSparkSqlWriter$.write(HoodieSparkSqlWriter.java)
    - |
      java.lang.NullPointerException: Array contains a null element at 0
        at org.apache.hudi.HoodieSparkSqlWriter$.write(HoodieSparkSqlWriter.java)
    - |
      org.apache.avro.SchemaParseException: Can't redefine: array
        at org.apache.hudi.HoodieSparkSqlWriter$.write(HoodieSparkSqlWriter.java)
  miss:
    - |
      java.lang.NullPointerException: Array contains a null element at 0
        at org.apache.beam.sdk.io.parquet.ParquetIO.write(ParquetIO.java)
    - |
      java.lang.ClassCastException: optional binary address (STRING) is not a group
        at org.apache.parquet.avro.AvroRecordConverter.<init>(AvroRecordConverter.java)
        at org.apache.hudi.HoodieSparkSqlWriter$.write(HoodieSparkSqlWriter.java)
