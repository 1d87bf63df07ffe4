id: HUDI-RCA-002
title: The record key or ordering field is missing or null
category: input/config
mechanism: Every row needs a value in its key and ordering fields, and Hudi matches their names letter for letter.
signatures:
  - class: HoodieKeyException
    message: 'recordKey value: "[^"]{0,20}" for field: "(?<column>[^"]{1,200})"'
    alone: true
    says: The record key `{column}` has no value. Either the column is spelled in another letter case, or a row has none.
  - class: HoodieKeyException
    message: 'for fields: \[(?<column>[^\]]{1,400})\] cannot be entirely null'
    alone: true
    says: Every part of the record key (`{column}`) is null or empty in some row.
  - class: HoodieKeyException
    message: Record key has to be non-|recordKey value(?:\snot found|s?:\s")|recordKey cannot be null|All of the values for \(|cannot be entirely null
    alone: true
    says: A row has no record key.
  - message: (?<role>Record key|Ordering) field '(?<column>[^']{1,200})' (?<fault>does not exist|has null value)
    alone: true
    says: "{role} field `{column}` {fault} in the batch."
  - class: HoodieException
    message: (?<![\w.])ts\(Part -ts\) field not found in record
    alone: true
    variant: default-ts
    says: The batch has no column `ts`. That is the default ordering field, so you may never have configured it.
  - class: HoodieException
    message: (?<![\w.-])(?!ts\()(?<column>[\w.,-]{1,200})\(Part -[^)]{1,200}\) field not found in record
    alone: true
    says: The configured field `{column}` is not a column of the batch.
    unless: Key\w{1,30}\.get\w{0,10}PartitionPath\(
  - class: HoodieException|IllegalArgumentException
    message: Ordering value is null for record
    alone: true
    variant: ordering
    says: A row has no ordering value.
  - class: HoodieException
    message: The value of (?<column>\S{1,200}) can not be null
    says: "`{column}` is null in some row."
  - class: IllegalArgumentException
    message: Can't find (?:primaryKey|preCombineKey|preCombineField|ordering fields?) `(?<column>[^`]{1,200})`
    alone: true
    says: The configured field `{column}` is not a column of the table.
  - class: HoodieException
    message: Cannot find a record at part value :(?<column>\S{1,200})
    alone: true
    says: A configured field lies inside `{column}`, which is null in some row or is no struct.
  - class: HoodieException
    message: Failed to resolve nested field-paths \((?<column>[^)]{1,400})\)
    alone: true
    says: The configured field `{column}` is not a column of the batch.
  - class: HoodieValidationException
    message: Field '?(?<column>[^\s']{1,200})'? (?:specified in option \S{1,100} )?does not exist in the table schema
    says: The configured field `{column}` is not a column of the table.
  - class: NoSuchElementException
    message: "^key not found: ts$"
    frame: HoodieBaseRelation
    variant: default-ts
    says: The table names `ts` as its ordering field, and has no such column. That is the default, so you may never have configured it.
  - message: Pre-combine field (?<column>\S{1,200}) is missing in
    says: The batch has no `{column}`.
  - class: IllegalArgumentException|SparkIllegalArgumentException
    message: ^(?:Field )?"?(?<column>[^\s"]{1,200})"? does not exist\.\s{1,3}Available
    frame: KeyGenerator\w{0,10}\.(?:getRecordKey|buildFieldPositionMap|buildFieldSchemaInfo)
    confidence: medium
    says: The key generator finds no `{column}` in the batch.
needs: [writer-config, table-properties]
steps:
  - do: Find the rows of the batch whose ordering field is null, and why their source gave no value. The message quotes one.
    variants: [ordering]
  - do: Compare {column|the configured name} with the batch's columns, letter case included.
  - do: Filter out the rows that have no value, or give them one, before the write.
    loss: Rows that you filter out never reach the table.
    precondition: Those rows are not wanted, or are kept elsewhere.
    proof: filter-null-keys
  - do: Name a real ordering field, or write with insert or bulk_insert, which need none. Do not add a `ts` column just to pass.
    set: { hoodie.datasource.write.precombine.field: a column that rises with each change }
    variants: [default-ts]
    loss: Another ordering field changes which version of a row wins. With insert or bulk_insert, a key that comes again is stored twice.
    precondition: The field rises with each change of a row. For an insert, the source never repeats a key.
    proof: insert
repro: missing-key
sources:
  - https://github.com/apache/hudi/issues/3759
  - https://github.com/apache/hudi/issues/9799
  - https://github.com/apache/hudi/issues/11776
  - https://github.com/apache/hudi/issues/10233
  - https://github.com/apache/hudi/issues/6404
  - https://github.com/apache/hudi/issues/18060
  - https://github.com/apache/hudi/issues/6797
  - https://github.com/apache/hudi/pull/10133
  - Hudi's source, HoodieDatasetBulkInsertHelper and RowKeyGeneratorHelper
reproduced: [0.15.0, 1.0.2, 1.1.1, 1.2.0]
examples:
  match:
    - |
      org.apache.hudi.exception.HoodieKeyException: recordKey value: "null" for field: "id" cannot be null or empty.
    - |
      org.apache.hudi.exception.HoodieException: meta.at(Part -meta) field not found in record.
    - |
      org.apache.hudi.exception.HoodieKeyException: Record key field 'id' does not exist in the input record
    - |
      org.apache.hudi.exception.HoodieException: Cannot find a record at part value :metadata
    - |
      java.lang.IllegalArgumentException: Can't find ordering fields `TS` in root
    - |
      org.apache.hudi.exception.HoodieException: Pre-combine field updated is missing in struct<id:int>
    - |
      org.apache.hudi.exception.HoodieKeyException: recordKey values: "id:__null__,city:__null__" for fields: [id, city] cannot be entirely null or empty.
    - |
      org.apache.hudi.exception.HoodieException: ts(Part -ts) field not found in record. Acceptable fields were :[id, city]
    - |
      org.apache.hudi.exception.HoodieException: Ordering value is null for record: {"id": 7}
    - |
      org.apache.hudi.exception.HoodieException: The value of updated can not be null
    - |
      org.apache.hudi.exception.HoodieException: Failed to resolve nested field-paths (List(ID)) in schema (StructType(StructField(id,IntegerType,true)))
    - |
      org.apache.hudi.exception.HoodieValidationException: Field updated does not exist in the table schema.Please check 'precombine.field' option.
    - |
      java.util.NoSuchElementException: key not found: ts
        at org.apache.hudi.HoodieBaseRelation.appendMandatoryColumns(HoodieBaseRelation.java)
    - |
      java.lang.IllegalArgumentException: ID does not exist. Available: id, city
        at org.apache.hudi.keygen.BuiltinKeyGenerator.buildFieldPositionMapIfNeeded(BuiltinKeyGenerator.java)
  miss:
    - |
      java.lang.IllegalArgumentException: The value of id can not be null
        at com.example.Orders.check(Orders.java)
    - |
      org.apache.hudi.exception.HoodieException: city(Part -city) field not found in record. Acceptable fields were :[id]
        at org.apache.hudi.keygen.KeyGenUtils.getPartitionPath(KeyGenUtils.java)
