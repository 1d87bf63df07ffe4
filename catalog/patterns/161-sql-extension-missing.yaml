id: HUDI-RCA-161
title: Spark SQL runs without Hudi's extension
category: input/config
mechanism: Spark plans MERGE, UPDATE and DELETE on a Hudi table only through Hudi's session extension, and only for a table that the catalog knows as Hudi's.
signatures:
  - message: (?<statement>MERGE INTO|UPDATE) TABLE is not supported temporarily
    says: Spark itself was left to plan the {statement}, and cannot.
    alone: true
  - message: DELETE is only supported with v2 tables
    says: Spark itself was left to plan the DELETE, and cannot.
  - message: No plan for (?:MergeIntoTable|UpdateTable|DeleteFromTable)
    says: Spark itself was left to plan the statement, and cannot.
    alone: true
  - message: "'path' or '.{1,400}' or both must be specified"
    context: CreateDataSourceTableCommand
    says: Spark ran its own CREATE TABLE, and not Hudi's.
  - message: Table \S{1,300} does not support (?:DELETE|UPDATE TABLE|MERGE INTO TABLE)
    confidence: medium
steps:
  - do: Start the session with Hudi's extension. It cannot be added to one that runs.
    set: { spark.sql.extensions: org.apache.spark.sql.hudi.HoodieSparkSessionExtension }
  - do: Make the target a catalog table that was created with `USING hudi`, and not a temporary view.
settled: source
sources:
  - https://github.com/apache/hudi/issues/9469
  - https://github.com/apache/hudi/issues/4642
  - https://github.com/apache/hudi/issues/5861
  - https://github.com/apache/hudi/issues/6514
  - Hudi's source, HoodieSparkSessionExtension
examples:
  match:
    - |
      java.lang.UnsupportedOperationException: MERGE INTO TABLE is not supported temporarily.
        at org.apache.spark.sql.execution.SparkStrategies.plan(SparkStrategies.java)
        at com.example.HoodieLoader.merge(HoodieLoader.java)
    - |
      org.apache.hudi.exception.HoodieException: 'path' or 'hoodie.datasource.read.paths' or both must be specified.
        at org.apache.spark.sql.execution.command.CreateDataSourceTableCommand.run(CreateDataSourceTableCommand.java)
    - |
      org.apache.spark.sql.AnalysisException: DELETE is only supported with v2 tables.
        at org.apache.spark.sql.execution.QueryExecution.executedPlan(QueryExecution.java)
        at com.example.HoodieLoader.delete(HoodieLoader.java)
    - |
      java.lang.AssertionError: assertion failed: No plan for MergeIntoTable (id#1 = id#7)
    - |
      org.apache.spark.sql.AnalysisException: [UNSUPPORTED_FEATURE.TABLE_OPERATION] The feature is not supported: Table `spark_catalog`.`lake`.`hudi_trips` does not support DELETE.
        at org.apache.spark.sql.execution.QueryExecution.executedPlan(QueryExecution.java)
        at com.example.HoodieLoader.delete(HoodieLoader.java)
  miss:
    - |
      java.lang.UnsupportedOperationException: MERGE INTO TABLE is not supported temporarily.
        at org.apache.spark.sql.execution.SparkStrategies.plan(SparkStrategies.java)
