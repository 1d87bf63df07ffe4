id: HUDI-RCA-015
title: The write ran out of memory
category: sizing/scale
mechanism: A merge holds a file group's incoming and log records in memory, so it grows with the table and with row width even when the batch does not. Archival loads whole commit files, on the driver.
signatures:
  - class: OutOfMemoryError
    frame: TimelineArchiver|TimelineArchiveLog|CommitArchiveLog
    variant: archival
    says: The driver ran out of memory while it archived commit metadata. The upsert is not at fault.
    unless: OutOfMemoryError:\s(?:Metaspace|Compressed class|Direct|Cannot reserve|[Uu]nable to create)
  - class: NullPointerException
    message: in field extraMetadata of \S{1,60}HoodieCommitMetadata
    variant: archival
    category: input/config
    says: Archival cannot encode a commit whose extra metadata holds a null, as a null target schema leaves (HUDI-RCA-010).
  - class: OutOfMemoryError
    message: ^(?!Direct|Metaspace|[Uu]nable to create|Cannot reserve)
    frame: SpillableMap|LogRecord(?:Scanner|Reader)|RecordBuffer|BoundedInMemory|SimpleExecutor|(?:Merge|Append|Create)Handle|MergeHelper|RecordSizeEstimator|HoodieCompactor\.compact
    unless: (?:Archiver(?:V\d)?|ArchiveLog)\.[\w$]{1,80}\(|while servicing http-request|(?:io\.javalin|timeline\.service)\.[\w.$]{1,200}\(|CleanPlan\w{1,20}\.|HoodieBackedTableMetadata\.|HoodieMergeOnReadRDD|RealtimeCompactedRecordReader|FileScanRDD|sql\.execution\.(?:joins|aggregate|window)\.
    variant: merge
    says: An executor ran out of heap while merging or writing records.
  - message: Java heap space|GC overhead limit|[Ee]xit (?:code|status):? (?:is )?(?:52|137)\b|exited with code (?:52|137)\b|exceeding (?:physical )?memory limits|OOMKilled
    phases: [partition, write, compaction, clustering]
    unless: (?:Archiver(?:V\d)?|ArchiveLog)\.[\w$]{1,80}\(|ephemeral[- ](?:local )?storage|sql\.execution\.(?:joins|aggregate|window)\.
    variant: merge
    says: An executor ran out of memory while it wrote the table's files.
  - message: '[Ee]xit (?:code|status):? (?:is )?(?:52|137)\b|exited with code (?:52|137)\b|exceeding (?:physical )?memory limits|OOMKilled'
    context: HoodieSparkSqlWriter|WriteClient\.|StreamSync|DeltaSync
    unless: HoodieRecordCreationException|buildProfile|countByKey|ephemeral[- ](?:local )?storage
    phases: [unknown]
    variant: merge
    confidence: medium
    says: An executor ran out of memory during a Hudi write. The trace does not show in which phase.
  - class: OutOfMemoryError
    message: Java heap space|GC overhead limit|Requested array size
    context: Error upserting bucketType|AvroPayload\$
    unless: (?:Archiver(?:V\d)?|ArchiveLog)\.[\w$]{1,80}\(|while servicing http-request|(?:io\.javalin|timeline\.service)\.[\w.$]{1,200}\(|[Cc]lean
    phases: [unknown, write]
    variant: merge
    confidence: medium
    says: An executor ran out of heap while it handled the records of a write.
  - class: OutOfMemoryError
    message: Java heap space|GC overhead limit
    unless: '\.\w{1,80}\(|^#|\b(?:INFO|WARN|ERROR)\b|Exception in thread'
    alone: true
    variant: merge
    confidence: low
    says: The heap ran out, and no frame shows where. In a Hudi write the merge is the likeliest place.
  - class: OutOfMemoryError
    message: ^(?![Uu]nable to create)
    phases: [unknown]
    rank: candidate
needs: [writer-config, event-log, executor-log]
steps:
  - do: Size the merge map to the heap. Each running task may fill one (1 GB by default) before it spills, so the cores times this value must fit.
    variants: [merge]
    set: { hoodie.memory.merge.max.size: "a share of the heap per core, in bytes" }
  - do: Give each task more heap, with larger executors or fewer cores on each.
    engines: [spark]
    variants: [merge]
    set: { spark.executor.memory: higher }
  - do: Find the partition or file group that gets most of the rows, and split it.
    variants: [merge]
    when: skewed
  - do: Give each task less, with smaller batches and smaller files.
    variants: [merge]
    when: even
    set: { hoodie.parquet.max.file.size: lower }
    counterIntuitive: An upsert writes with one task for each file group, so `hoodie.upsert.shuffle.parallelism` does not add tasks here.
  - do: For bulk_insert, split the input into more partitions. `hoodie.bulkinsert.shuffle.parallelism` does that only with a sort mode other than NONE, the default, so otherwise call `repartition` ahead of the write.
    engines: [spark]
    variants: [merge]
    when: bulk-insert
  - do: At a scale where this keeps coming back, load the data into a new table with more partitions or a bucket index.
    variants: [merge]
  - do: Archive fewer commits at a time.
    variants: [archival]
    set: { hoodie.commits.archival.batch: lower }
    counterIntuitive: Executor memory plays no part, and driver heap only buys time.
  - do: Find what made the commit files so large. Very short cleaner retention is the usual reason.
    variants: [archival]
    set: { hoodie.clean.commits.retained: higher }
    counterIntuitive: When more commits are kept, each clean touches fewer files and records less.
ladders: [L2]
sources:
  - https://github.com/apache/hudi/issues/1491
  - https://github.com/apache/hudi/issues/2408
  - https://github.com/apache/hudi/issues/2515
  - https://github.com/apache/hudi/issues/18534
  - https://github.com/apache/hudi/issues/9329
reproduced: [0.15.0, 1.0.2, 1.2.0]
examples:
  match:
    - |
      java.lang.OutOfMemoryError: Java heap space
        at org.apache.hudi.common.util.collection.ExternalSpillableMap.put(ExternalSpillableMap.java)
    - |
      java.lang.OutOfMemoryError
        at java.io.ByteArrayOutputStream.hugeCapacity(ByteArrayOutputStream.java)
        at org.apache.hudi.client.timeline.versioning.v1.TimelineArchiverV1.writeToFile(TimelineArchiverV1.java)
    - |
      java.lang.NullPointerException: null of string of map of union in field extraMetadata of org.apache.hudi.avro.model.HoodieCommitMetadata
    - |
      org.apache.spark.SparkException: Job aborted due to stage failure: ExecutorLostFailure (executor 1 exited) Reason: Container killed by YARN for exceeding memory limits.
        at org.apache.hudi.HoodieSparkSqlWriter$.write(HoodieSparkSqlWriter.java)
    - |
      org.apache.hudi.exception.HoodieUpsertException: Error upserting bucketType UPDATE for partition :0
      Caused by: java.lang.OutOfMemoryError: Java heap space
    - |
      java.lang.OutOfMemoryError: GC overhead limit exceeded
  miss:
    - |
      java.lang.OutOfMemoryError: Java heap space
        at org.apache.spark.sql.execution.SortExec.doExecute(SortExec.java)
    - |
      java.lang.OutOfMemoryError: Java heap space
        at org.apache.hudi.table.action.clean.CleanPlanActionExecutor.requestClean(CleanPlanActionExecutor.java)
    - |
      java.lang.OutOfMemoryError: Java heap space
        at org.apache.spark.sql.execution.joins.UnsafeHashedRelation.read(UnsafeHashedRelation.java)
        at org.apache.hudi.common.util.queue.SimpleExecutor.execute(SimpleExecutor.java)
