id: HUDI-RCA-213
title: Hudi refuses this combination of settings
category: input/config
mechanism: Each setting is valid alone, but the feature that one turns on needs another table type, index, lock or key. Hudi checks that before it writes.
signatures:
  - message: Bucket index key \(if configured\) must be subset|Need to set \S{1,100} as [^\n]{1,100} and configure lock provider|Non-blocking concurrency control (?:requires|is not supported)|Multiple bulk inserts into COW with simple bucket|Consistent hashing bucket index does not work with COW|not supported when meta fields are disabled|Either of inline (?:compaction|clustering)[^\n]{0,200} can be enabled|Only simple, non-partitioned or complex key generator
    alone: true
  - message: To (?:enable|use) [^\n]{1,80}, set hoodie\.[\w.]{1,80}=|is not supported with auto generation of record keys|with bulk_insert in row writer path is not supported|Table with primaryKey can not use bulk insert|Bulk insert cannot support drop duplication|Insert Overwrite Partition can not use bulk insert|Cannot bootstrap the table in multi-writer mode|schema evolution cannot support bootstrap table|Partial updates are not supported for table versions|cannot support logs having inserts|Timeline-server-based markers are not supported for HDFS|should be a subset of or equal to the recordKey fields|Consistent hashing bucket index only supports
    alone: true
    unless: Falling back to direct markers
  - message: Single (?:partition-path|record-key) field is expected
    alone: true
    says: The simple key generator takes one field. Several need the complex one.
  - message: Table version \(\w{1,10}\) and Writer version \(\w{1,10}\) do not match
    alone: true
    says: "`hoodie.write.table.version` names another version than the table has, and the table was not moved to it."
  - message: only support parquet log|Bootstrap base path and Hudi table base path must be different|Cannot use stateTransitionTime while enables full table scan|Metadata table should be enabled when|is not supported for (?:GLOBAL_RECORD_LEVEL_INDEX|flink ingestion)|are supported for ProtoKafkaSource
  - message: mode requires meta-fields to be enabled|Only those key generators implementing BuiltInKeyGenerator|Only Support ZK-based lock for DirectMarkerTransactionManager|is only supported for built-in lock providers
  - class: IllegalArgumentException
    message: Increase (?<low>hoodie\.keep\.max\.commits=\d{1,9}) to be greater than (?<high>hoodie\.keep\.min\.commits=\d{1,9})
    alone: true
    variant: archival
    says: "`{low}` must be above `{high}`."
steps:
  - do: Put the two limits of archival in order.
    set: { hoodie.keep.max.commits: more than the minimum }
    variants: [archival]
  - do: Change one of the settings that the message names. Table type, index and keys are fixed for an existing table, so change the other one.
settled: source
sources:
  - https://github.com/apache/hudi/issues/14110
  - Hudi's source, HoodieWriteConfig and HoodieIndexConfig
examples:
  match:
    - |
      org.apache.hudi.exception.HoodieIndexException: Bucket index key (if configured) must be subset of record key.
    - |
      java.lang.IllegalArgumentException: To enable optimistic concurrency control, set hoodie.cleaner.policy.failed.writes=LAZY
    - |
      java.lang.IllegalArgumentException: Single record-key field is expected; provided (id,city)
    - |
      org.apache.hudi.exception.HoodieNotSupportedException: Table version (NINE) and Writer version (SIX) do not match for table at: /t.
    - |
      java.lang.UnsupportedOperationException: org.apache.hudi.HoodieSparkRecordMerger only support parquet log.
    - |
      org.apache.hudi.exception.HoodieException: PARTITION_PATH_REPARTITION_AND_SORT mode requires meta-fields to be enabled
    - |
      java.lang.IllegalArgumentException: Increase hoodie.keep.max.commits=30 to be greater than hoodie.keep.min.commits=40.
  miss:
    - |
      org.apache.hudi.exception.HoodieIndexException: Error checking bloom filter index.
    - |
      WARN WriteMarkersFactory: Timeline-server-based markers are not supported for HDFS: base path hdfs://nn/trips.  Falling back to direct markers.
