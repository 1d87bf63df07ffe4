id: HUDI-RCA-039
title: The commit found extra data files and stopped
category: not-a-failure
mechanism: A retried task left data files that the commit does not list. Hudi normally deletes those and commits. With `hoodie.fail.job.on.duplicate.data.file.detection` it stops the write instead.
signatures:
  - message: presence of spurious data files|Duplicate data files detected
    alone: true
    says: Marker reconciliation found files from a retried task.
steps:
  - do: Run the job again, and see that it passes.
    counterIntuitive: The message is alarming, but nothing was committed and the next run starts clean.
  - do: After three failures in a row, look for two base files in one slice (HUDI-RCA-028).
settled: source
sources:
  - Apache Hudi's failure catalog (hudi-rca skill)
  - Hudi's source, HoodieTable.reconcileAgainstMarkers
examples:
  match:
    - |
      org.apache.hudi.exception.HoodieDuplicateDataFileDetectedException: Duplicate data files detected [a.parquet]
  miss:
    - |
      org.apache.hudi.exception.HoodieDuplicateKeyException: Duplicate key found for insert statement, key is: 7
