id: HUDI-RCA-271
title: The catalog does not know this table as the Hudi table at its path
category: input/config
mechanism: Spark SQL goes by the provider and database in the catalog's entry. An entry made with Hive's DDL or by a crawler has no Hudi provider, and one made in another database contradicts `hoodie.properties`.
signatures:
  - message: \S is not a Hudi table
  - message: The format of the existing table \S{1,300} is \S{1,60} It doesn't match the specified format
  - message: The database names from this hoodie path and this catalog table is not same
    alone: true
steps:
  - do: See with `DESCRIBE FORMATTED` what provider and location the entry has.
  - do: Register the table under a new name with only `USING hudi` and its `LOCATION`, in the database that `hoodie.database.name` gives. Or write to it by path.
settled: source
sources:
  - Hudi's source, HoodieCatalogTable
examples:
  match:
    - |
      java.lang.IllegalArgumentException: lake.trips is not a Hudi table
        at org.apache.spark.sql.catalyst.catalog.HoodieCatalogTable.<init>(HoodieCatalogTable.java)
    - |
      org.apache.spark.sql.AnalysisException: The format of the existing table lake.trips is `HiveFileFormat`. It doesn't match the specified format `Spark3DefaultSource`.
        at org.apache.spark.sql.execution.QueryExecution.executedPlan(QueryExecution.java)
        at com.example.HoodieLoader.save(HoodieLoader.java)
    - |
      java.lang.IllegalArgumentException: The database names from this hoodie path and this catalog table is not same.
  miss:
    - |
      org.apache.spark.sql.AnalysisException: The format of the existing table a.b is `HiveFileFormat`. It doesn't match the specified format `ParquetFileFormat`.
        at org.apache.spark.sql.execution.datasources.PreprocessTableCreation.apply(PreprocessTableCreation.java)
