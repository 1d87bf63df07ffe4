id: HUDI-RCA-105
title: The catalog refuses a column's new type
category: input/config
mechanism: Hudi took the schema and committed the data, but sync or the metastore will not change the catalog's table to match.
signatures:
  - message: Could not convert field Type from (?<from>\S{1,200}) to (?<to>\S{1,200}) for field (?<column>\S{1,200})
    alone: true
    says: The catalog has `{column}` as {from}, and Hudi has it as {to}.
  - message: columns have types incompatible with the existing columns in their respective positions
    says: The metastore compares columns by position, and finds that their types differ.
    alone: true
steps:
  - do: Alter {column|the column} in the catalog's table to Hudi's type. A Hive metastore that refused the type from sync refuses that too, so there drop the whole table from the catalog, and have sync register it afresh.
    loss: Dropping a managed table from the catalog deletes its data files too.
    precondition: The catalog shows the table as EXTERNAL before anything drops it.
    gate: decision
    proof: register-table-afresh
settled: source
reproduced: [0.15.0, 1.2.0]
sources:
  - https://github.com/apache/hudi/pull/8725
  - https://github.com/apache/hudi/issues/11803
  - https://github.com/apache/hudi/issues/9402
  - Hudi's source, HiveSchemaUtil.getSchemaDifference
examples:
  match:
    - |
      org.apache.hudi.hive.HoodieHiveSyncException: Could not convert field Type from TINYINT to int for field in_stock
    - |
      org.apache.hadoop.hive.metastore.api.InvalidOperationException: The following columns have types incompatible with the existing columns in their respective positions : fare
  miss:
    - |
      org.apache.hudi.hive.HoodieHiveSyncException: Failed in executing SQL
