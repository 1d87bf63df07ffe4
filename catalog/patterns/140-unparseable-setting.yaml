id: HUDI-RCA-140
title: A setting's value cannot be parsed
category: input/config
mechanism: Hudi reads sizes and counts as plain numbers, with no unit, and choices as exact names. It parses a value on first use, so the error comes late and omits the key.
signatures:
  - class: NumberFormatException
    message: 'For input string: "(?<value>[^"]{0,200})"'
    frame: HoodieConfig\.(?:lambda\$)?get(?:Long|Int|Double|Float)|TypedProperties\.get(?:Long|Int|Double)|Hoodie\w{1,30}Config(?:\$Builder)?\.(?:get|build|validate)
    says: A setting has the value `{value}`, which is not a plain number.
  - class: IllegalArgumentException
    message: No enum constant org\.apache\.hudi\.[\w.$]{0,200}\.(?<choice>\w{1,60}(?:Type|Policy|Mode|Strategy))\.(?<value>\S{0,100})
    unless: \.(?:IOType|WriteOperationType|HoodieLogBlockType|ActionType|MetadataPartitionType|HeaderMetadataType)\.
    says: "`{value}` is not one of the names of {choice} in this release."
  - message: Unable to find field names for partition path in proper format|Please provide valid PartitionKeyType
    alone: true
    variant: partition-fields
    says: "`CustomKeyGenerator` needs each partition field as `name:SIMPLE` or `name:TIMESTAMP`."
  - message: "The value of (?<key>hoodie\\.[\\w.]{1,100}) should be one of|No enum constant found \\S{0,60}hudi|Invalid table type: \\S{1,100} Table type should be|Invalid query type ?:|UnSupport Insert Mode|Bad key-value config:|config set to unknown value|Unknown cleaning policy"
  - class: HoodieException
    message: ^Invalid value of Type\.
    frame: WriteOperationType\.fromValue$
    unless: CommitMetadata
    says: This release has no write operation of that name.
  - message: No enum constant \S{0,60}CompressionCodecName\.(?<value>\S{0,40})|Config hoodie\.datasource\.overwrite\.mode is illegal|Not supported merge type \(
needs: [writer-config]
steps:
  - do: Find the setting that has {value|the value in the message}. `hudi-rca config check` lists every value that Hudi cannot parse.
  - do: Add the type to each partition field, as in `region:SIMPLE,day:TIMESTAMP`.
    set: { hoodie.datasource.write.partitionpath.field: each field with its type }
    loss: With another type than the table was written with, rows go to other folders, so their updates become duplicates.
    precondition: The types give the folders that the table has.
    proof: type-partition-fields
    variants: [partition-fields]
  - do: Write a size as a plain number of bytes, such as 314572800 for 300 MB. Write a choice exactly as this release names it, mostly in capitals.
sources:
  - Hudi's source, HoodieConfig
  - Hudi's source, ConfigProperty, ConfigUtils and DefaultSource
reproduced: [0.15.0, 1.2.0]
examples:
  match:
    - |
      java.lang.NumberFormatException: For input string: "300MB"
        at org.apache.hudi.common.config.HoodieConfig.getLong(HoodieConfig.java)
    - |
      org.apache.hudi.exception.HoodieKeyException: Unable to find field names for partition path in proper format
    - |
      java.lang.IllegalArgumentException: The value of hoodie.index.type should be one of BLOOM,SIMPLE, but was bloomy
    - |
      org.apache.hudi.exception.HoodieException: Invalid value of Type.
        at org.apache.hudi.common.model.WriteOperationType.fromValue(WriteOperationType.java)
    - |
      java.lang.IllegalArgumentException: No enum constant org.apache.hudi.common.model.HoodieCleaningPolicy.keep_latest_commits
    - |
      java.lang.IllegalArgumentException: Config hoodie.datasource.overwrite.mode is illegal
        at org.apache.hudi.HoodieSparkSqlWriter$.write(HoodieSparkSqlWriter.java)
  miss:
    - |
      java.lang.NumberFormatException: For input string: "abc"
        at org.apache.hudi.keygen.KeyGenUtils.getPartitionPath(KeyGenUtils.java)
