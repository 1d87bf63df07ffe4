id: HUDI-RCA-028
title: One file slice has two base files
category: defect
mechanism: A retried task wrote a second file with the same file id and instant, and the commit records only one. Without the metadata table a reader may take either.
symptoms: [duplicates]
needs: [table]
steps:
  - do: Confirm it by comparing `COUNT(1)` with the count of distinct keys.
  - do: Learn from the commit which of the two is tracked, and from any later compaction plan which was used. Rows that only the other holds must be ingested again.
  - do: Hand the removal of the untracked file to a person, before any write or compaction touches its file group. Log files need no care, since they apply to the file that stays.
    counterIntuitive: A compaction that runs first can keep the untracked file's rows, and lose the committed ones for good.
    loss: Rows that only the removed file holds are lost, with no error. A pending compaction whose plan names that file fails from then on.
    precondition: Two independent checks show that the table does not need the file, no pending plan names it, and a copy of it is kept.
    gate: destructive
    proof: remove-second-base-file
  - do: Turn speculation off.
    when: speculation
    set: { spark.speculation: false }
reproduced: [0.15.0, 1.2.0]
sources:
  - https://github.com/apache/hudi/issues/2338
  - https://github.com/apache/hudi/issues/5136
examples:
  miss:
    - |
      java.lang.RuntimeException: a.parquet is not a Parquet file (length is too low: 0)
