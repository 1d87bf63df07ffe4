id: HUDI-RCA-257
title: Hudi's catalog for Flink refuses the statement
category: input/config
mechanism: The catalog holds Hudi tables alone, in a Hive metastore or in a folder, and only with types and metadata columns that it can store.
signatures:
  - message: catalog supports only the hms and dfs modes|Invalid catalog mode|Hudi catalog only supports|HiveCatalog doesn't support (?:var)?char type
  - class: HoodieCatalogException
    message: is not hoodie table
steps:
  - do: Give the catalog `'mode' = 'hms'` or `'dfs'`, and each of its tables `'connector' = 'hudi'`. Create other tables as TEMPORARY, or in another catalog.
  - do: When the message names a column or a type, declare that column with a type that the catalog can store.
settled: source
sources:
  - Hudi's source, HoodieHiveCatalog and HoodieCatalogFactory
examples:
  match:
    - |
      org.apache.hudi.exception.HoodieCatalogException: The orders is not hoodie table
    - |
      org.apache.hudi.exception.HoodieCatalogException: Invalid catalog mode: glue, supported modes: [hms, dfs].
  miss:
    - |
      org.apache.hudi.exception.HoodieCatalogException: Failed to create table db.orders
