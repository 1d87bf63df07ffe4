id: HUDI-RCA-199
title: CREATE TABLE meets a table that is already there
category: input/config
mechanism: The location holds a Hudi table that the catalog does not know, or knows with other columns. Hudi will not create another over it.
signatures:
  - message: Specified schema in create table statement is not equal|Can not create the managed table\([^\n]{0,600}already exists
  - message: already exists\. You need to drop it first|should be empty for CTAS
  - message: The defined schema is inconsistent with the schema in the hoodie metadata directory
    alone: true
steps:
  - do: To use the data that is there, create the table with only `USING hudi` and its `LOCATION`, with no columns. Append to it by path or with INSERT INTO.
  - do: For a new table, choose an empty location.
settled: source
sources:
  - https://github.com/apache/hudi/issues/3845
  - https://github.com/apache/hudi/issues/13931
  - https://github.com/apache/hudi/pull/4584
  - Hudi's source, HoodieCatalogTable and CreateHoodieTableCommand
examples:
  match:
    - |
      org.apache.spark.sql.AnalysisException: Can not create the managed table('trips'). The associated location('/lake/trips') already exists.
        at org.apache.spark.sql.catalyst.catalog.HoodieCatalogTable.parseSchemaAndConfigs(HoodieCatalogTable.java)
    - |
      org.apache.hudi.exception.HoodieValidationException: The defined schema is inconsistent with the schema in the hoodie metadata directory
    - |
      org.apache.spark.sql.AnalysisException: Path 's3://lake/trips' should be empty for CTAS
        at org.apache.spark.sql.hudi.command.CreateHoodieTableAsSelectCommand.run(CreateHoodieTableAsSelectCommand.java)
  miss:
    - |
      org.apache.spark.sql.AnalysisException: Can not create the managed table('trips'). The associated location('/lake/trips') already exists.
        at org.apache.spark.sql.catalyst.catalog.SessionCatalog.validateTableLocation(SessionCatalog.java)
