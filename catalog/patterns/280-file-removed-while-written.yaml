id: HUDI-RCA-280
title: A file was deleted while a task was writing it
category: environment
mechanism: A rollback, a commit that cleared away a duplicate attempt, or an overwrite took this task's open file.
signatures:
  - message: _\d{14,20}\.parquet[^\n]{0,300}(?:does not have any open files|\[Lease\. {1,2}Holder)
    context: File does not exist
    confidence: medium
steps:
  - do: Trace the file with `hudi-rca table find`. When a rollback took it, another writer or an offline service ran without concurrency control.
  - do: When its instant completed, this was a leftover or speculative attempt, and nothing is lost.
settled: source
sources:
  - Hadoop's source, FSNamesystem.checkLease
  - Hudi's source, HoodieTable.reconcileAgainstMarkers
examples:
  match:
    - |
      java.io.FileNotFoundException: File does not exist: /lake/trips/a1-0_1-0-0_20240101120000000.parquet (inode 17) Holder DFSClient_1 does not have any open files.
  miss:
    - |
      java.io.FileNotFoundException: File does not exist: /lake/trips/a1-0_1-0-0_20240101120000000.parquet
