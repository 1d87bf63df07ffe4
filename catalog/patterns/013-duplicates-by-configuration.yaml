id: HUDI-RCA-013
title: The operation or index lets duplicate keys in
category: input/config
mechanism: Insert and bulk_insert never look for existing keys. An index that is not global looks within one partition, so a row that changes partition exists twice.
symptoms: [duplicates]
needs: [writer-config, table-properties]
questions:
  - "Do the copies of a key sit in one partition or in several? `hudi-rca table duplicates TABLE` counts both."
steps:
  - do: Write with upsert. The copies that are already there stay until you remove them.
    when: not-upsert
    set: { hoodie.datasource.write.operation: upsert }
    loss: Rows of one partition that share a key become one row.
    precondition: The record key identifies one row.
    proof: upsert
  - do: When a row was stored again because its partition value changed, move to a global index, which follows the row.
    engines: [spark]
    when: partition-scoped-index
    set: { hoodie.index.type: GLOBAL_SIMPLE, hoodie.simple.index.update.partition.path: true }
    loss: The next write of a key deletes the rows that have the same key in other partitions.
    precondition: Record keys are meant to be unique across the whole table, and not only within a partition.
    gate: decision
    proof: global-index
  - do: When a row was stored again because its partition value changed, let Flink's state index follow the row. A job that starts with no state must load the index from the table for that.
    engines: [flink]
    when: partition-scoped-index
    set: { index.global.enabled: true, index.bootstrap.enabled: true }
    loss: The next write of a key deletes the rows that have the same key in other partitions.
    precondition: Record keys are meant to be unique across the whole table, and not only within a partition.
    gate: decision
    proof: flink-global-index
  - do: To keep a row from changing partition at all, write a new table that is partitioned by a field that never changes. That is the only cure with the bucket index, which cannot follow a row.
    engines: [flink]
    when: partition-scoped-index
  - do: When the copies are in one partition and the job upserts, its state index has lost keys. Let it keep them for ever, start the job once with the index loaded from the table, and from then on restart from a checkpoint or savepoint.
    engines: [flink]
    set: { index.state.ttl: 0, index.bootstrap.enabled: true }
    proof: flink-load-index
  - do: Count again on the snapshot view, with `spark.sql.hive.convertMetastoreParquet=false`.
    otherJob: query
    engines: [spark]
  - do: Count again after a compaction. Copies in the read-optimized view can be temporary.
    when: merge-on-read
  - do: Compare `_hoodie_record_key` of two copies. When it differs, the key's encoding changed (HUDI-RCA-008).
repro: duplicate-keys
sources:
  - https://github.com/apache/hudi/issues/5777
  - https://github.com/apache/hudi/issues/2338
  - https://github.com/apache/hudi/issues/2255
reproduced: [0.15.0, 1.2.0]
examples:
  miss:
    - |
      org.apache.hudi.exception.HoodieDuplicateKeyException: Duplicate key found for insert statement, key is: 7
