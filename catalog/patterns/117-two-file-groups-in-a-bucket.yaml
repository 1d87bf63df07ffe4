id: HUDI-RCA-117
title: One bucket has two file groups
category: defect
mechanism: After a restart the writer saw no committed file for the bucket and chose a new id, while the earlier one was committed late or never rolled back.
signatures:
  - message: Duplicate fileI[dD] (?<file>\S{1,100}) from bucket (?<bucket>\d{1,9})
    alone: true
    says: Bucket {bucket} has a second file group, `{file}`.
  - message: Find multiple files at partition path
    alone: true
needs: [table]
steps:
  - do: Make sure that only one job writes the table, or that all share a lock.
  - do: Trace {file|the file id in the message} and the other id of its bucket with `hudi-rca table find`. Each may hold rows that the other lacks, so remove neither. A person can copy the partition's rows elsewhere, upsert an empty batch to roll back the failed write, drop the partition with the operation `delete_partition`, and upsert the copy.
    loss: The partition is empty until the copy is written back. Of a key that is in both file groups, only the row with the higher ordering value stays.
    precondition: All writers are stopped, and the copy has as many rows as the partition.
    gate: destructive
    proof: merge-groups-of-a-bucket
reproduced: [0.15.0, 1.2.0]
sources:
  - https://github.com/apache/hudi/issues/8892
  - https://github.com/apache/hudi/issues/10849
  - https://github.com/apache/hudi/issues/19907
  - https://github.com/apache/hudi/issues/5330
  - https://github.com/apache/hudi/issues/7216
examples:
  match:
    - |
      java.lang.RuntimeException: Duplicate fileId 00000001-ab from bucket 1 of partition  found during the BucketStreamWriteFunction index bootstrap.
    - |
      org.apache.hudi.exception.HoodieIOException: Find multiple files at partition path=2024 belongs to the same bucket id = 1
  miss:
    - |
      org.apache.hudi.exception.HoodieDuplicateKeyException: Duplicate key found for insert statement, key is: 7
