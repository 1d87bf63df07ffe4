id: HUDI-RCA-198
title: Spark SQL cannot change a column of this table
category: input/config
mechanism: Renaming, dropping or retyping a column needs Hudi's catalog and schema-on-read. Without them Spark takes the table for an older kind, which allows none of these.
signatures:
  - message: (?<statement>(?:RENAME|DROP|REPLACE|ALTER) COLUMNS?)[^\n]{0,40} is only supported with v2 tables
    says: Spark refused {statement}.
  - message: does not support (?<statement>(?:RENAME|DROP) COLUMN)|ALTER TABLE CHANGE COLUMN is not supported for changing column
    says: Spark refused {statement}.
steps:
  - do: Make two changes.
    engines: [spark]
    set:
      spark.sql.catalog.spark_catalog: org.apache.spark.sql.hudi.catalog.HoodieCatalog
      hoodie.schema.on.read.enable: true
    loss: After a column is renamed, dropped or retyped, an engine without schema-on-read returns wrong values or fails.
    precondition: Every engine that reads or writes the table supports schema-on-read and keeps it on.
    gate: decision
    proof: schema-on-read
  - do: To rename or drop a column, also allow columns to be dropped, in that session alone. From 1.1, ALTER TABLE otherwise fails on the missing field.
    engines: [spark]
    since: 1.1.0
    set: { hoodie.datasource.write.schema.allow.auto.evolution.column.drop: true }
    loss: While this is set, a write that lacks a column drops it from the table for good.
    precondition: Nothing else writes from that session, and you unset it after the statement.
    proof: schema-on-read
settled: source
sources:
  - https://github.com/apache/hudi/issues/9096
  - https://github.com/apache/hudi/issues/12267
  - Hudi's source, HoodieCatalog.loadTable
examples:
  match:
    - |
      org.apache.spark.sql.AnalysisException: RENAME COLUMN is only supported with v2 tables.
        at org.apache.spark.sql.hudi.analysis.HoodieAnalysis.apply(HoodieAnalysis.java)
    - |
      org.apache.spark.sql.AnalysisException: ALTER TABLE CHANGE COLUMN is not supported for changing column 'miles' with type 'IntegerType' to 'miles' with type 'LongType'
        at org.apache.spark.sql.hudi.command.AlterHoodieTableChangeColumnCommand.run(AlterHoodieTableChangeColumnCommand.java)
  miss:
    - |
      org.apache.spark.sql.AnalysisException: RENAME COLUMN is only supported with v2 tables.
        at org.apache.spark.sql.delta.DeltaAnalysis.apply(DeltaAnalysis.java)
