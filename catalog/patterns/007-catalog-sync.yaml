id: HUDI-RCA-007
title: Catalog sync failed after the write
category: input/config
mechanism: The data is committed, but Hudi could not bring the table's entry in Hive or Glue up to date, so engines that use the catalog may miss new partitions or columns. The usual causes are the sync mode, the metastore's address or version, the letter case of a name, and the partition extractor.
signatures:
  - class: RuntimeException
    message: Unable to instantiate \S{0,200}(?:SessionHiveMetaStoreClient|HiveMetaStoreClient)
    context: HiveSync|DDLExecutor|HoodieHive|MetaSync
    causedBy: MetaException|Transport|Connect|InvocationTarget|datanucleus|JDO|SQL
    variant: connection
    says: The metastore client could not be created.
  - message: Cannot create hive connection|Could not open client transport with JDBC Uri|Could not connect to meta store
    causedBy: MetaException|Transport|Connect|SQL|UnknownHost|Socket
    variant: connection
    says: Sync cannot reach Hive.
  - message: Partition key parts \[(?<keys>[^\]]{0,300})\] does not match with partition values \[(?<values>[^\]]{0,300})\]
    alone: true
    variant: extractor
    says: The partition fields `[{keys}]` do not line up with the values `[{values}]` that the extractor found.
  - message: is not in the form {1,2}(?:yyyy/mm/dd|partition_key=)|Partition Field \([^)]{0,300}\) not in expected format|Invalid partition key & values|Partition fields and values should be same length
    variant: extractor
    says: The partition extractor does not fit the table's partition paths.
  - class: NoSuchObjectException|InvalidTableException|EntityNotFoundException
    context: HiveSync|DDLExecutor|HoodieHive|MetaSync|GlueCatalogSync|hudi\.org\.apache\.hadoop_hive
    variant: name
    says: The catalog does not know the table or database under that name.
  - class: MetaException|TTransportException|TApplicationException|HiveSQLException|SemanticException|ParseException|ConnectException|HiveException|SQLException|InvalidOperationException|InvalidObjectException|InvalidInputException|AlreadyExistsException|TException|TProtocolException|GlueException|AWSGlueException|ValidationException
    context: HoodieHiveSyncException|when hive syncing|(?:SyncTool|DDLExecutor|HoodieHive(?:Sync)?Client|GlueCatalogSyncClient)\.[\w$<>]{1,80}\(
    rank: fallback
    confidence: medium
    says: Hive refused a request of the sync.
    unless: hadoop\.hdfs\.|fs\.s3a\.
  - message: when hive syncing|Could not sync using the meta sync class|Failed to sync partitions
    causedBy: .
    unless: ^(?:\S{0,60}\.)?(?:NullPointer|FileNotFound|HoodieIO)Exception|OutOfMemoryError
    rank: fallback
    confidence: medium
    says: The sync step failed, after the write had committed.
  - message: when hive syncing|Could not sync using the meta sync class|Failed to sync partitions
    causedBy: .
    rank: candidate
  - class: HoodieException|HoodieHiveSyncException|HoodieMetaSyncException|HoodieGlueSyncException
    message: when hive syncing|Could not sync using the meta sync class|Failed to sync partitions|hive database does not exist|Invalid sync mode
    alone: true
    rank: fallback
    confidence: medium
    says: The sync step failed. The trace does not go on to say why.
  - class: HoodieHiveSyncException|HoodieMetaSyncException|HoodieGlueSyncException
    rank: fallback
    confidence: medium
    says: The sync step failed. The trace does not go on to say why.
  - message: Table rename is not supported|Partitions must be in the same table
    variant: name
    says: The catalog keeps names in lower case, and takes this one for another table.
  - class: HoodieGlueSyncException
    causedBy: services\.glue\.model\.
    rank: fallback
    confidence: medium
    says: Glue refused a request of the sync.
  - message: partitionsTo(?:Delete|Get)' failed to satisfy constraint
    alone: true
    confidence: medium
    says: The sync sent Glue more partitions than one request may hold.
needs: [writer-config, driver-log]
steps:
  - do: "Choose the partition extractor that fits the table's folders: `NonPartitionedExtractor` for no partitions, and `MultiPartKeysValueExtractor` for one folder level for each partition field."
    variants: [extractor]
    set: { hoodie.datasource.hive_sync.partition_extractor_class: the one for this layout }
  - do: See that the database exists in the catalog, and write the database and table names in lower case.
    variants: [name]
  - do: Check from the driver that the metastore's address answers, and sync through the metastore rather than over JDBC. A log line that shows `thrift://localhost:9083` means that your catalog settings never arrived.
    variants: [connection]
    set: { hoodie.datasource.hive_sync.mode: hms }
  - do: When the catalog is Glue, sync with Hudi's tool for it.
    set: { hoodie.meta.sync.client.tool.class: org.apache.hudi.aws.sync.AwsGlueCatalogSyncTool }
    variants: [connection]
  - do: With a Spark 3 bundle, see that the metastore is Hive 2.3 or later.
    variants: [connection]
  - do: Mend what the last `Caused by` reports, and then run the sync again or wait for the next write. Do not write the batch again, as it is committed.
sources:
  - https://github.com/apache/hudi/issues/5484
  - https://github.com/apache/hudi/issues/6808
  - https://github.com/apache/hudi/issues/4244
  - https://github.com/apache/hudi/issues/5097
  - https://github.com/apache/hudi/issues/954
  - https://github.com/apache/hudi/issues/3587
  - https://hudi.apache.org/docs/troubleshooting
  - Hudi's source, the partition value extractors
  - https://github.com/apache/hudi/issues/9805
examples:
  match:
    - |
      java.lang.RuntimeException: Unable to instantiate org.apache.hadoop.hive.ql.metadata.SessionHiveMetaStoreClient
        at org.apache.hudi.hive.HiveSyncTool.initClient(HiveSyncTool.java)
    - |
      java.lang.IllegalArgumentException: Partition key parts [] does not match with partition values [a]. Check partition strategy.
    - |
      java.lang.Exception: Error on Table: user, Error Message: org.apache.hudi.hive.HoodieHiveSyncException: Got runtime exception when hive syncing
        at jobs.TableProcessor.start(TableProcessor.java)
    - |
      java.lang.IllegalArgumentException: Partition path 2024/01 is not in the form partition_key=partition_value.
        at org.apache.hudi.hive.HiveStylePartitionValueExtractor.extractPartitionValuesInPath(HiveStylePartitionValueExtractor.java)
    - |
      java.lang.IllegalArgumentException: Partitions must be in the same table
        at org.apache.hudi.hive.ddl.HMSDDLExecutor.addPartitionsToTable(HMSDDLExecutor.java)
    - |
      org.apache.hudi.aws.sync.HoodieGlueSyncException: Fail to add partitions to db.t
      Caused by: software.amazon.awssdk.services.glue.model.OperationTimeoutException: Timed out
    - |
      org.apache.hudi.hive.HoodieHiveSyncException: Cannot create hive connection jdbc:hive2://localhost:10000/
    - |
      org.apache.hadoop.hive.metastore.api.NoSuchObjectException: lake.Trips table not found
        at org.apache.hudi.hive.HoodieHiveSyncClient.getMetastoreSchema(HoodieHiveSyncClient.java)
    - |
      org.apache.hudi.hive.HoodieHiveSyncException: Failed to create HiveMetaStoreClient
        at org.apache.hudi.hive.HiveSyncTool.initSyncClient(HiveSyncTool.java)
      Caused by: org.apache.thrift.transport.TTransportException: java.net.ConnectException: Connection refused
    - |
      org.apache.hudi.hive.HoodieHiveSyncException: Failed to sync partitions for table orders
    - |
      software.amazon.awssdk.services.glue.model.ValidationException: 1 validation error detected: Value at 'partitionsToDelete' failed to satisfy constraint: Member must have length less than or equal to 25
        at org.apache.hudi.aws.sync.AWSGlueCatalogSyncClient.dropPartitions(AWSGlueCatalogSyncClient.java)
  miss:
    - |
      java.lang.RuntimeException: Unable to instantiate org.apache.hadoop.hive.ql.metadata.SessionHiveMetaStoreClient
        at org.apache.spark.sql.hive.client.HiveClientImpl.newState(HiveClientImpl.java)
    - |
      INFO HiveSyncTool: Sync complete for orders
      java.net.ConnectException: Connection refused
        at org.apache.hudi.metrics.MetricsGraphiteReporter.report(MetricsGraphiteReporter.java)
    - |
      java.net.ConnectException: Connection refused
        at org.apache.hadoop.hdfs.DFSClient.exists(DFSClient.java)
        at org.apache.hudi.hive.HiveSyncTool.syncHoodieTable(HiveSyncTool.java)
