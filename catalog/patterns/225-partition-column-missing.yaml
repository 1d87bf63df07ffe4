id: HUDI-RCA-225
title: The partition column is not in the schema
category: input/config
mechanism: Hudi looks the partition fields up by name, letter for letter, in the batch when it writes and in the table's schema when it reads.
signatures:
  - message: "Cannot find columns?: '(?<column>[^']{0,400})' in the schema"
    says: The schema has no `{column}`.
  - message: Failed to resolve nested partition field|is not a valid partition column in table
  - class: HoodieValidationException
    message: ^Field (?<column>\S{1,200}) does not exist$
    frame: HoodieTableFactory\.
    says: The Flink table declares no `{column}`.
  - class: HoodieException
    message: (?<![\w.-])(?<column>[\w.,-]{1,200})\(Part -[^)]{1,200}\) field not found in record
    frame: Key\w{1,30}\.get\w{0,10}PartitionPath$
    says: The partition field `{column}` is not a column of the batch.
steps:
  - do: Compare {column|the partition fields}, as the writer's config and `hoodie.properties` spell them, with the columns. Mind letter case and spaces after commas.
  - do: See whether `hoodie.datasource.write.drop.partition.columns` takes the column out before Hudi reads it.
settled: source
sources:
  - Hudi's source, SparkHoodieTableFileIndex and BuiltinKeyGenerator
examples:
  match:
    - |
      java.lang.IllegalArgumentException: Cannot find columns: 'day' in the schema[StructField(id,IntegerType,true)]
        at org.apache.hudi.SparkHoodieTableFileIndex.partitionSchema(SparkHoodieTableFileIndex.java)
    - |
      org.apache.hudi.exception.HoodieValidationException: Field day does not exist
        at org.apache.hudi.table.HoodieTableFactory.setupHoodieKeyOptions(HoodieTableFactory.java)
    - |
      org.apache.hudi.exception.HoodieException: Failed to resolve nested partition field
    - |
      org.apache.hudi.exception.HoodieException: city(Part -city) field not found in record. Acceptable fields were :[id]
        at org.apache.hudi.keygen.KeyGenUtils.getPartitionPath(KeyGenUtils.java)
  miss:
    - |
      java.lang.IllegalArgumentException: Cannot find column: 'day' in the schema[id]
        at org.apache.iceberg.Schema.findField(Schema.java)
