id: HUDI-RCA-277
title: A record was sent to a file of another partition
category: input/config
mechanism: The index found the key in one partition while the record names another, so the write rejected it. The partition value of an existing key changed, or the index no longer agrees with the table.
signatures:
  - message: "mismatched partition path, record partition: (?<record>[^\\n]{0,300}?) but trying to insert into partition: (?<file>\\S{0,300})"
    alone: true
    says: The record belongs to `{record}` and the file to `{file}`.
steps:
  - do: See whether the partition field, its format or the key generator changed since the key was written.
  - do: See whether the index is set to leave a row in its old partition, by its `update.partition.path` setting.
    when: global-index
  - do: When rows do move between partitions, use a global index, which follows the row.
    set: { hoodie.index.type: GLOBAL_SIMPLE, hoodie.simple.index.update.partition.path: true }
    engines: [spark]
    when: partition-scoped-index
    loss: The next write of a key deletes the rows that have the same key in other partitions.
    precondition: Record keys are meant to be unique across the whole table, and not only within a partition.
    gate: decision
    proof: global-index
settled: source
sources:
  - Hudi's source, HoodieMergeHandle and HoodieAppendHandle
examples:
  match:
    - |
      org.apache.hudi.exception.HoodieUpsertException: mismatched partition path, record partition: a but trying to insert into partition: b
  miss:
    - |
      org.apache.hudi.exception.HoodieUpsertException: Error upserting bucketType UPDATE for partition :0
