id: HUDI-RCA-193
title: Two nested types get the same Avro name
category: defect
mechanism: Avro gives each struct and decimal a name, and refuses two different types of one name. A schema file may repeat a name. More often, a schema that is read back from Parquet names its types after their fields alone, so the first write passes and an update fails.
signatures:
  - class: SchemaParseException
    message: "Can't redefine: (?!(?:array|list|element)\\b)(?<name>\\S{1,200})"
    says: Two different types are both named `{name}`.
    alone: true
needs: [schemas]
steps:
  - do: Find the two fields or types named {name|as in the message} in the schema.
  - do: Give one of the fields another name, or both the same type. Files already written keep the clash, so load the data into a new table.
    gate: decision
sources:
  - https://github.com/apache/hudi/issues/10983
  - https://github.com/apache/hudi/issues/14306
examples:
  match:
    - |
      org.apache.avro.SchemaParseException: Can't redefine: amount
        at org.apache.hudi.table.action.commit.HoodieMergeHelper.runMerge(HoodieMergeHelper.java)
  miss:
    - |
      org.apache.avro.SchemaParseException: Can't redefine: array
        at org.apache.hudi.table.action.commit.HoodieMergeHelper.runMerge(HoodieMergeHelper.java)
