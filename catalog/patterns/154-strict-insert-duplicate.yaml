id: HUDI-RCA-154
title: A strict insert met a key that exists
category: input/config
mechanism: The insert is set to fail on a key that the table already has. The duplicate is in your data, and the index is well.
signatures:
  - class: HoodieDuplicateKeyException
    message: "key is: (?<key>[^\\n]{1,200})"
    unless: HFile
    says: The table already has the key `{key}`.
needs: [writer-config]
steps:
  - do: To replace such rows, write with upsert or `MERGE INTO`.
    loss: The stored row is overwritten by the incoming one.
    precondition: The record key identifies one row.
    proof: upsert
  - do: To keep the stored rows, have the insert skip the incoming ones.
    engines: [spark]
    since: 0.14.0
    set: { hoodie.datasource.insert.dup.policy: drop }
    loss: Incoming rows whose key is stored are discarded, with no error.
    precondition: Later versions of a row are not wanted.
    proof: drop-duplicates
sources:
  - Hudi's source, HoodieDuplicateKeyException
examples:
  match:
    - |
      org.apache.hudi.exception.HoodieDuplicateKeyException: Duplicate key found for insert statement, key is: 7
  miss:
    - |
      org.apache.hudi.exception.HoodieDuplicateKeyException: Duplicate key found for insert statement, key is: Duplicate recordKey k1 found while writing to HFile.
