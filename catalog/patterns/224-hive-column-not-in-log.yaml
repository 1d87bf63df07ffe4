id: HUDI-RCA-224
title: Hive asks a Merge-on-Read table for a column that its files lack
category: input/config
mechanism: Hudi's real-time reader looks each of Hive's columns up in the schema of the newest log or base file. A column that only the catalog has, or that was added after those files were written, is not there.
signatures:
  - message: Field (?<column>\S{1,200}) not found in log schema
    alone: true
    says: The files have no `{column}`.
steps:
  - do: Look for {column|the column} in Hive's DESCRIBE and in the table's own schema. A column that Hudi does not know must first come by a write, and then reach Hive by the sync.
  - do: Meanwhile leave the column out of the query, or query through Spark.
settled: source
sources:
  - Hudi's source, HoodieRealtimeRecordReaderUtils
examples:
  match:
    - |
      org.apache.hudi.exception.HoodieException: Field city not found in log schema. Query cannot proceed! Derived Schema Fields: [id]
  miss:
    - |
      org.apache.hudi.exception.HoodieException: city(Part -city) field not found in record. Acceptable fields were :[id]
