id: HUDI-RCA-283
title: Hive's lists of column names and positions do not agree
category: defect
mechanism: Hive tells a reader which columns to fetch in two lists, and may carry entries over from another table of the query. Hudi's reader needs them to pair up.
signatures:
  - message: Error ordering fields for storage read|The size of hive\.io\.file\.readcolumn\.ids
    alone: true
steps:
  - do: Try the table alone in a new session, with its columns named. Put the newest `hudi-hadoop-mr-bundle` on Hive's class path.
  - do: Until then, query the `_ro` table, or read with Spark.
settled: source
sources:
  - Hudi's source, HoodieRealtimeRecordReaderUtils and SchemaEvolutionContext
examples:
  match:
    - |
      org.apache.hudi.exception.HoodieException: Error ordering fields for storage read. #fieldNames: 4, #fieldPositions: 5
  miss:
    - |
      org.apache.hudi.exception.HoodieException: Exception when constructing record reader
