id: HUDI-RCA-276
title: A merge wrote fewer rows than the file had
category: defect
mechanism: With merge validation on, Hudi counts the rows that it wrote and deleted against the old file's, and stops before it commits a loss.
signatures:
  - message: "Record write count decreased for file: (?<file>[^,]{1,200})"
    alone: true
    says: Rows of file group `{file}` were neither written nor deleted.
steps:
  - do: Look in the executors' logs for `Error writing record`, and in a custom payload or merger for a path that drops a row.
  - do: Leave the validation on. The old file is intact.
settled: source
sources:
  - Hudi's source, HoodieMergeHandle
examples:
  match:
    - |
      org.apache.hudi.exception.HoodieCorruptedDataException: Record write count decreased for file: a1-0, Partition Path: a (2:5 + 0 < 1:9)
  miss:
    - |
      org.apache.hudi.exception.HoodieUpsertException: Failed to check for merge data validation
