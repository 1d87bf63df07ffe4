id: HUDI-RCA-216
title: A path is handed to another file system than its own
category: input/config
mechanism: A Hadoop client serves one scheme and one bucket or cluster. Two paths of the job differ in those, or one has lost its scheme.
signatures:
  - alone: true
    message: Wrong FS:? (?<path>[^\s,]{1,500}),? ?-?expected:? (?<expected>\S{1,300})
    rank: fallback
    unless: HoodieHiveSyncException|when hive syncing|SyncTool\.
    says: "`{path}` was opened through the client of `{expected}`."
steps:
  - do: Find where {path|the path in the message} is configured. Write the table's path, the source's and the catalog's location as full URIs, with the same scheme for the same store.
  - do: See that no partition value begins with a slash or a scheme.
settled: source
sources:
  - https://github.com/apache/hudi/issues/1571
  - https://github.com/apache/hudi/issues/7247
  - Hadoop's source, FileSystem.checkPath
examples:
  match:
    - |
      java.lang.IllegalArgumentException: Wrong FS: s3://lake/trips, expected: hdfs://nn:8020
        at org.apache.hudi.common.table.HoodieTableMetaClient.<init>(HoodieTableMetaClient.java)
  miss:
    - |
      java.lang.IllegalArgumentException: Wrong FS: s3://lake/trips, expected: hdfs://nn:8020
        at org.apache.iceberg.hadoop.HadoopTableOperations.refresh(HadoopTableOperations.java)
