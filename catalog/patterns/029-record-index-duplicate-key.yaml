id: HUDI-RCA-029
title: The record index got the same key twice
category: input/config
mechanism: The record index holds one entry for each key of the whole table, in HFiles, which refuse a key twice. It fails when the table has one key in two partitions, as any index that is not global allows, or twice in one partition, as an insert allows.
signatures:
  - message: Duplicate recordKey (?<key>[^\n]{1,200}) found while writing to HFile
    alone: true
    says: The key `{key}` reached one HFile twice.
  - message: Two HoodieRecord updates to the index is seen for same record key
    confidence: medium
needs: [table, writer-config]
steps:
  - do: Count the rows by `_hoodie_record_key` and `_hoodie_partition_path`, to learn where {key|the key} repeats. When it repeats within one partition, the table holds duplicates (HUDI-RCA-013).
  - do: When equal keys in different partitions are different rows, the record index does not suit this table. Turn it off, and look keys up within each partition.
    set: { hoodie.metadata.record.index.enable: false, hoodie.index.type: SIMPLE }
    loss: The record index is dropped, and a row whose partition value changes is stored twice.
    precondition: Keys are meant to be unique only within a partition.
    gate: decision
    proof: record-index-off
  - do: When keys should be unique across the table, go on with a global index that reads the data files. Turn the record index on again once the extra copies are gone.
    set: { hoodie.metadata.record.index.enable: false, hoodie.index.type: GLOBAL_SIMPLE }
    loss: The next write of a key deletes or overwrites the rows that have the same key in other partitions.
    precondition: Record keys are meant to be unique across the whole table, and not only within a partition.
    gate: decision
    proof: record-index-to-global
sources:
  - Apache Hudi's failure catalog (hudi-rca skill)
examples:
  match:
    - |
      org.apache.hudi.exception.HoodieDuplicateKeyException: Duplicate key found for insert statement, key is: Duplicate recordKey k1 found while writing to HFile.
    - |
      org.apache.hudi.exception.HoodieIOException: Two HoodieRecord updates to the index is seen for same record key k1, record 1 : a, record 2 : b
  miss:
    - |
      org.apache.hudi.exception.HoodieDuplicateKeyException: Duplicate key found for insert statement, key is: 7
