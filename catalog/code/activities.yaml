# What Hudi is doing when a frame is on the stack. `code` is a regular expression for `Class.method`, without the package.
# For each frame, the first entry that matches counts. The build checks that each key exists.
#
#   doing     follows "while"
#   during    follows "during". Set for whole operations, which frame the finer work within them.
#   setting   chooses the feature or turns it on
#   without   what is lost when `setting` is false. Set only where that changes no row, and so is a safe way round.

# The indexes of the metadata table
- code: ColumnRangeMetadata|ColumnStats?(?!IndexSupport)|readRangeFromParquet|readColumnStats
  doing: collecting column statistics for the metadata table
  setting: hoodie.metadata.index.column.stats.enable
  without: Hudi drops that index, and queries no longer skip files by it
- code: PartitionStats?(?!IndexSupport)
  doing: collecting partition statistics for the metadata table
  setting: hoodie.metadata.index.partition.stats.enable
- code: IndexSupport\b|DataSkippingUtils|ColumnStatsIndices|DataPruner
  doing: choosing which files a query can skip
  setting: hoodie.enable.data.skipping
  without: the query reads every file of the partitions that it selects
- code: SecondaryIndex
  doing: keeping a secondary index
  setting: hoodie.metadata.index.secondary.enable
- code: (?:Expression|Functional)Index
  doing: building an index on an expression
- code: HoodieSparkIndexClient|(?:Create|Drop|Show|Refresh)Index(?:es)?Command
  doing: running CREATE INDEX or another index statement
- code: (?:Run|Schedule)IndexActionExecutor|HoodieIndexer|IndexingCatchupTask
  doing: building an index of the metadata table
  during: the building of an index
- code: RecordIndex|RecordLevelIndex
  doing: using or updating the record index
  setting: hoodie.metadata.record.index.enable
- code: HoodieBackedTableMetadataWriter\w*\.(?:initiali[sz]e|bootstrap|listAllPartitions)|WriteClient\.init\w*MetadataTable
  doing: opening the metadata table, or building it if it is new
  during: the start of the metadata table
  setting: hoodie.metadata.enable
- code: TableMetadataWriter|\.(?:writeTableMetadata|updateTableMetadata)|HoodieMetadataWriteUtils
  doing: updating the metadata table
  during: an update of the metadata table
  setting: hoodie.metadata.enable
- code: HoodieMetadataTableValidator
  doing: comparing the metadata table with storage
- code: ^(?:HoodieBacked|Base|NoOp)TableMetadata\b|HoodieMetadata(?:Merged)?LogRecord|HoodieMetadataPayload
  doing: reading the metadata table
  setting: hoodie.metadata.enable
- code: FileSystemBackedTableMetadata|FSUtils\.getAll(?:Partition|Folders)
  doing: listing the table's partitions and files

# Table services
- code: ConsistentBucketClusteringPlanStrategy|ConsistentHashingBucketClusteringPlanStrategy
  doing: planning a consistent-hashing clustering
  setting: hoodie.clustering.plan.strategy.class
- code: Consistent(?:Bucket|Hashing)\w*(?:Clustering|Execution)
  doing: resizing the buckets of a consistent-hashing index
  setting: hoodie.clustering.execution.strategy.class
- code: SpaceCurve|SpatialCurve|ZOrder|ZCurve|Hilbert
  doing: sorting rows along a space-filling curve
  setting: hoodie.layout.optimize.strategy
- code: Clustering\w*(?:PlanStrategy|PlanActionExecutor|PlanOperator)|\.scheduleClustering
  doing: planning a clustering
  setting: hoodie.clustering.plan.strategy.class
- code: UpdateStrategy\b
  doing: checking updates against pending clustering plans
  setting: hoodie.clustering.updates.strategy
- code: ExecutionStrategy\b|Clustering(?:Operator|CommitSink|Job|Client|Service|CommitActionExecutor)|\.(?:cluster|executeClustering|inlineClustering)$
  doing: clustering files
  during: clustering
- code: LogCompact|\.logCompact
  doing: compacting log files into one
  during: log compaction
  setting: hoodie.log.compaction.enable
- code: ScheduleCompactionActionExecutor|CompactionPlan(?:Generator|Operator)|CompactionStrategy\b
  doing: planning a compaction
  setting: hoodie.compaction.strategy
- code: Compactor\b|RunCompaction|Compact(?:Operator|Function|ionCommitSink|Helpers|ionAdminClient)|\.(?:compact|inlineCompaction)$
  doing: compacting log files into base files
  during: compaction
- code: CleanPlanner|CleanPlanActionExecutor
  doing: planning which old files to clean
  setting: hoodie.clean.policy
- code: Clean\w*Migrat
  doing: converting a clean plan between two of its formats
- code: CleanActionExecutor|HoodieCleaner\b|AsyncCleaner|CleanFunction|\.clean$
  doing: cleaning old file versions
  during: cleaning
- code: TimelineArchiver|TimelineArchiveLog|LSMTimelineWriter|MetadataConversionUtils
  doing: archiving old instants of the timeline
  during: archival
- code: ArchivedTimeline|^LSMTimeline\b
  doing: reading the archived timeline
- code: Restore\w*ActionExecutor|\.restoreTo
  doing: restoring the table to a savepoint
  during: a restore
- code: Rollback(?:ActionExecutor|PlanActionExecutor|Helper|Strategy|Utils)|\.rollback\w*$
  doing: rolling back an unfinished write
  during: a rollback
- code: Savepoint
  doing: making or checking a savepoint
- code: UpgradeDowngrade|(?:Up|Down)gradeHandler
  doing: changing the table to this release's table version
  during: the table's upgrade
- code: Bootstrap\w*(?:CommitActionExecutor|DataProvider|Executor|Handler|Utils|SchemaProvider)|\.bootstrap$
  doing: bootstrapping existing files into a Hudi table
  during: a bootstrap
- code: PartitionTTL|TTLStrategy
  doing: dropping partitions that have expired
  setting: hoodie.partition.ttl.inline

# Syncing to a catalog
- code: AWSGlueCatalogSync|AwsGlueCatalogSync
  doing: syncing the table to the AWS Glue catalog
- code: BigQuery
  doing: syncing the table to BigQuery
- code: HiveSync|HoodieHiveClient|HMSDDLExecutor|JDBCExecutor|HiveQueryDDLExecutor|HiveSchemaUtil|ValueExtractor|SyncUtilHelpers
  doing: syncing the table to the Hive metastore
  during: the sync to the catalog
  setting: hoodie.datasource.hive_sync.mode

# The write path
- code: Consistent(?:Bucket|Hashing)
  doing: finding a record's bucket in a consistent-hashing index
  setting: hoodie.index.bucket.engine
- code: Bucket(?:Index|Identifier|StreamWrite|BulkInsert)
  doing: finding a record's bucket in the bucket index
  setting: hoodie.index.type
- code: BloomIndex|HoodieKeyLookupHandle|BloomFilterProbing
  doing: looking for existing keys with the Bloom index
  setting: hoodie.index.type
- code: SimpleIndex|HoodieKeyLocationFetchHandle
  doing: looking for existing keys in the table's base files
  setting: hoodie.index.type
- code: HBaseIndex
  doing: looking for existing keys in HBase
  setting: hoodie.index.type
- code: TimestampBased\w*KeyGenerator|HoodieDateTimeParser
  doing: turning a timestamp into a partition path
  setting: hoodie.keygen.timebased.timestamp.type
- code: KeyGenerator|KeyGenUtils|RowDataKeyGen|PartitionPathFormatter
  doing: working out a row's record key and partition path
  setting: hoodie.datasource.write.keygenerator.class
- code: ExpressionPayload|MergeIntoHoodieTableCommand
  doing: running MERGE INTO
  during: MERGE INTO
- code: (?<!Metadata)Payload\.(?:combineAndGetUpdateValue|preCombine|getInsertValue|needUpdating)|RecordMerger\b
  doing: merging two versions of a record
  setting: hoodie.datasource.write.payload.class
- code: CDC|Cdc(?:InputFormat)?
  doing: writing or reading the table's change log
  setting: hoodie.table.cdc.enabled
- code: InternalSchema|SchemaChangeUtils|TableChanges|AvroSchemaEvolutionUtils
  doing: evolving the table's schema
- code: TableSchemaResolver
  doing: working out the table's schema
- code: AvroSchemaCompatibility|SchemaCompatib|deduceWriterSchema|\.validate\w*Schema
  doing: checking the batch's schema against the table's
- code: AvroConversion|Avro(?:Serializer|Deserializer|SchemaConverter)|SchemaConverters|AvroToRowData|RowDataToAvro
  doing: converting rows or schemas to or from Avro
- code: UpsertPartitioner|WorkloadProfile|WriteProfile|BucketAssign
  doing: assigning records to file groups
- code: WriteHelper\.
  doing: removing duplicates from the batch and looking up its keys
- code: MergeHandle|MergeHelper|ConcatHandle
  doing: rewriting a base file with the batch's updates
- code: AppendHandle|LogFormatWriter
  doing: appending to a log file
- code: RowCreateHandle|BulkInsertDataInternalWriter|DatasetBulkInsert
  doing: writing rows straight to Parquet in a bulk insert
  setting: hoodie.datasource.write.row.writer.enable
  without: the bulk insert goes through Avro, and is slower
- code: CreateHandle|LazyInsertIterable
  doing: writing a new base file
- code: WriteMarkers|MarkerUtils|MarkerHandler|MarkerDirState|MarkerCreation
  doing: keeping the markers that record which files a write began
  setting: hoodie.write.markers.type
- code: ConflictResolution|ConcurrentOperation|TransactionUtils
  doing: checking for conflicts with other writers
  setting: hoodie.write.concurrency.mode
- code: LockProvider|LockManager|TransactionManager
  doing: taking or releasing the table's lock
  setting: hoodie.write.lock.provider
- code: Heartbeat
  doing: keeping the heartbeat that shows a write to be alive
- code: PreCommitValidator|SparkValidatorUtils
  doing: running the validators before a commit
  setting: hoodie.precommit.validators
- code: CommitCallback|CommitHttpCallback|CommitKafkaCallback
  doing: announcing a commit to a callback
  setting: hoodie.write.commit.callback.on
  without: nothing is told of new commits
- code: MetricsReporter|^Metrics\b|PrometheusReporter|PushGateway|CloudWatchReporter
  doing: reporting metrics
  setting: hoodie.metrics.on
  without: Hudi reports no metrics

# Reading
- code: Incremental(?:Relation|InputSplits|QueryAnalyzer)|HoodieStreamSource|StreamReadMonitoring
  doing: planning an incremental read
- code: LogRecordScanner|LogRecordReader|LogFileReader|LogFormatReader|Hoodie(?:Avro|Parquet|HFile)?DataBlock|HoodieDeleteBlock
  doing: reading the log files of a file group
- code: FileGroupReader|RecordBuffer|ReaderContext|MergeOnReadRDD|LogFileIterator|RecordMergingFileIterator
  doing: reading a file group and merging its changes
- code: HFile
  doing: reading or writing an HFile, the format of the metadata table
- code: FileIndex\b|ParsePartitionUtil|HoodieROTablePathFilter
  doing: listing the partitions and files that a query must read
- code: (?:MergeOnRead|CopyOnWrite)InputFormat|StreamReadOperator|HoodieTableSource|ParquetSplitReader|ColumnarRowSplitReader
  doing: reading the table's files for a Flink query
- code: Realtime(?:Compacted|Unmerged)?RecordReader|Hoodie\w*InputFormat|HoodieCombine
  doing: reading the table through its Hive input format
- code: RemoteHoodieTableFileSystemView|RequestHandler|TimelineService
  doing: using the driver's timeline server
  setting: hoodie.embed.timeline.server
- code: FileSystemView\b
  doing: working out which files make up the table
- code: ExternalSpillableMap|DiskMap|DiskBasedMap
  doing: spilling records to local disk
  setting: hoodie.common.spillable.diskmap.type

# Statements and jobs
- code: CreateHoodieTable|HoodieCatalogTable\.init
  doing: creating a table
- code: AlterHoodieTable|AlterTableCommand
  doing: running ALTER TABLE
- code: (?:Drop|Truncate)HoodieTable
  doing: dropping or truncating a table
- code: (?:Update|Delete)HoodieTableCommand
  doing: running UPDATE or DELETE
- code: InsertIntoHoodieTableCommand\W{0,2}(?:align|coerce|validate)
  doing: lining up an INSERT's columns with the table's
- code: Procedure\b
  doing: running a procedure for CALL
  during: a CALL
- code: HoodieCatalogTable
  doing: reading the table's definition from Spark's catalog
- code: HoodieAnalysis|HoodieSparkSessionExtension
  doing: applying its extension to Spark SQL
- code: TableOptionProperties|Hoodie(?:Hive)?Catalog\b
  doing: answering a call on its catalog
- code: HoodieTableFactory
  doing: checking the options of a Flink table
- code: StreamWriteOperatorCoordinator|CkpMetadata
  doing: coordinating Flink's write tasks
- code: BootstrapOperator
  doing: loading the table's keys into Flink's state
- code: StreamWriteFunction|AppendWriteFunction
  doing: flushing a Flink task's records
- code: KafkaOffsetGen|KafkaSource|KafkaAvro
  doing: reading from Kafka
- code: SchemaRegistryProvider|SchemaProvider\b
  doing: getting the schema from HoodieStreamer's schema provider
- code: Transformer\b
  doing: running HoodieStreamer's transformer
- code: MercifulJsonConverter|AvroConvertor
  doing: converting JSON records to Avro
- code: Source\.fetch|SourceFormatAdapter|DFSPathSelector
  doing: fetching a batch from HoodieStreamer's source
- code: MultiTable(?:Delta)?Streamer
  doing: starting the jobs of the multi-table streamer
- code: HoodieTableMetaClient|HoodieTableConfig
  doing: opening the table and reading its `hoodie.properties`
- code: ActiveTimeline|InstantFileName|InstantGenerator|^HoodieInstant\b|TimelineMetadataUtils|HoodieCommitMetadata
  doing: reading or writing an instant of the timeline
- code: DataSourceUtils\.createHoodieRecord
  doing: turning the batch's rows into Hudi's records
- code: Config\$Builder\.(?:validate|build)|HoodieWriterUtils|DFSPropertiesConfiguration|DataSourceUtils\.createHoodie(?:Config|Client)|DataSource\w*Options|DataSourceOptionsHelper
  doing: reading and checking the job's settings
