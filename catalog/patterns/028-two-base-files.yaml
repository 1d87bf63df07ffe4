id: HUDI-RCA-028
title: One file slice has two base files
category: defect
mechanism: A retried task wrote a second file with the same file id and instant, and the commit records only one. Without the metadata table a reader may take either.
symptoms: [duplicates]
needs: [table]
steps:
  - do: Confirm it by comparing `COUNT(1)` with the count of distinct keys.
  - do: Learn from the commit which of the two is tracked, and from any later compaction plan which was used. Rows that only the other holds must be ingested again.
  - do: Hand the repair to a person. When log files sit on the untracked file, compaction must run first.
    loss: Rows that only the removed file holds are lost, with no error.
    precondition: Two independent checks show that the table does not need the file, and a copy of it is kept.
    gate: destructive
  - do: Turn speculation off.
    when: speculation
    set: { spark.speculation: false }
sources:
  - https://github.com/apache/hudi/issues/2338
  - https://github.com/apache/hudi/issues/5136
examples:
  miss:
    - |
      java.lang.RuntimeException: a.parquet is not a Parquet file (length is too low: 0)
