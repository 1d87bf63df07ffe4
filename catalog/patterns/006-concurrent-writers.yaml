id: HUDI-RCA-006
title: Writers collide, or cannot get the table's lock
category: input/config
mechanism: Hudi's lock covers the whole table, and a writer holds it only while it commits. With the lock, the later of two writers that touched the same file groups is rejected by design. Without it, writers roll back and overwrite each other's work, mostly with no error.
signatures:
  - class: ConcurrentModificationException|HoodieWriteConflictException|HoodieEarlyConflictDetectionException
    message: "[Cc]annot resolve conflicts for overlapping writes"
    alone: true
    variant: conflict
    says: Another writer committed to the same file groups first.
  - class: HoodieLockException
    message: Unable to acquire (?:the )?lock|FAILED_TO_ACQUIRE
    causedBy: Timeout|LockNotGranted|FileAlreadyExists|HoodieLockException
    alone: true
    variant: lock
    says: The writer gave up waiting for the table's lock.
  - class: IllegalArgumentException
    message: ALREADY_ACQUIRED
    alone: true
    variant: lock
    category: environment
    says: The lock provider still holds a lock from an earlier attempt.
  - class: UnsupportedOperationException
    message: lock is not supported
    variant: lock
    says: The Hive metastore lock provider points at a catalog that has no locks, such as Glue.
  - class: FileAlreadyExistsException
    message: \.hoodie/(?:timeline/)?(?<instant>\d{14,17})\.(?:delta|replace)?commit
    unless: \.hoodie/metadata/\.hoodie
    variant: collision
    says: A file of the instant {instant} exists already. Two writers may have chosen the same time.
    confidence: medium
  - class: HoodieIOException
    message: Failed to create file \S{1,500}\.hoodie/(?:timeline/)?(?<instant>\d{14,17})\.(?:delta|replace)?commit
    unless: \.hoodie/metadata/\.hoodie
    variant: collision
    confidence: medium
    says: The instant {instant} could not be created. The usual reason is that another writer chose the same time.
  - class: IllegalArgumentException
    message: (?<instant>\d{14,17})\.(?:(?:delta|replace)?commit\.)?(?:requested|inflight) does not exist
    unless: \.hoodie/metadata/\.hoodie
    variant: rolled-back
    confidence: medium
    says: The writer's own pending instant {instant} vanished under it, as when a second writer takes it for a failed write and rolls it back.
  - class: IllegalArgumentException
    message: ^$
    frame: ActiveTimeline\w{0,2}\.transition(?:Pending)?State
    rank: candidate
  - class: HoodieLockException
    message: Unable to acquire (?:the )?lock|FAILED_TO_ACQUIRE
    causedBy: .
    rank: fallback
    variant: lock
    confidence: medium
    says: The lock provider failed to give the table's lock.
  - message: Detected the write conflict due to a concurrent writer
    alone: true
    variant: conflict
    says: Another writer is at work on the same file groups.
  - message: Parallel access to the create path detected
    context: \.hoodie/
    confidence: medium
    says: Azure storage saw two writers create the same file.
  - class: LockNotGrantedException
    variant: lock
    says: Another writer held the DynamoDB lock for the whole wait.
  - class: HoodieSchemaEvolutionConflictException
    variant: conflict
    says: Two writers changed the schema in different ways at once.
  - class: IOException
    message: "^File already exists: ?\\S{1,500}\\.hoodie/(?:timeline/)?(?<instant>\\d{14,17})\\.(?:delta|replace)?commit"
    unless: \.hoodie/metadata/\.hoodie
    variant: collision
    confidence: medium
    says: Two writers chose the same instant time, {instant}.
needs: [writer-config]
questions:
  - "Is a second writer or table service meant to run on this table, and with which lock settings? `hudi-rca table timeline TABLE` shows writes that overlap, and `hudi-rca config check WRITER_CONFIG` checks each writer's lock."
steps:
  - do: Give every writer the same lock provider, and set all three keys together. ZooKeeper works anywhere, and DynamoDB on AWS. The in-process provider, which Hudi may choose when none is set, does not protect against another job.
    when: no-lock
    set:
      hoodie.write.concurrency.mode: optimistic_concurrency_control
      hoodie.write.lock.provider: a provider that all writers reach
      hoodie.clean.failed.writes.policy: LAZY
  - do: "`StorageBasedLockProvider` needs no service of its own, as it uses the store's conditional writes."
    when: no-lock
    since: 1.0.2
  - do: Run the whole job again, and have the scheduler retry it in future. Hudi expects the later writer to lose and try again.
    variants: [conflict, lock, collision]
    when: locked
  - do: Wait less for the lock.
    variants: [lock]
    set: { hoodie.write.lock.wait_time_ms: 5000 }
    counterIntuitive: A long wait turns a quick rejection into what looks like a hang, and the writer must retry anyway.
  - do: Move every writer to another lock provider at the same time. The Hive metastore's provider leaves stale locks, and adds load to a busy service.
    variants: [lock]
    when: hive-lock
  - do: When writers queue on the lock all the time, consider a new table with non-blocking concurrency control. It needs a bucket index, which an existing table cannot switch to.
    when: merge-on-read
    since: 1.0.0
sources:
  - https://github.com/apache/hudi/issues/7653
  - https://github.com/apache/hudi/issues/3731
  - https://github.com/apache/hudi/issues/9213
  - https://github.com/apache/hudi/issues/13036
  - https://github.com/apache/hudi/issues/3782
  - https://github.com/apache/hudi/issues/5796
  - Hudi's source, DynamoDBBasedLockProvider and SimpleSchemaConflictResolutionStrategy
reproduced: [0.14.0, 0.15.0, 1.2.0]
examples:
  match:
    - |
      org.apache.hudi.exception.HoodieWriteConflictException: java.util.ConcurrentModificationException: Cannot resolve conflicts for overlapping writes between first operation
    - |
      org.apache.hudi.exception.HoodieLockException: Unable to acquire the lock. Current lock owner information :
    - |
      org.apache.hadoop.fs.PathIOException: abfss://lake/trips/.hoodie/hoodie.properties: Parallel access to the create path detected.
    - |
      com.amazonaws.services.dynamodbv2.model.LockNotGrantedException: Didn't acquire lock after sleeping for 60000 milliseconds
        at org.apache.hudi.aws.transaction.lock.DynamoDBBasedLockProvider.tryLock(DynamoDBBasedLockProvider.java)
    - |
      org.apache.hudi.exception.HoodieIOException: Failed to create file s3://b/t/.hoodie/20240101010101.commit.requested
      Caused by: java.io.IOException: File already exists:s3://b/t/.hoodie/20240101010101.commit.requested
    - |
      java.lang.IllegalArgumentException: ALREADY_ACQUIRED
        at org.apache.hudi.hive.transaction.lock.HiveMetastoreBasedLockProvider.acquireLock(HiveMetastoreBasedLockProvider.java)
    - |
      java.lang.UnsupportedOperationException: lock is not supported
        at org.apache.hudi.hive.HiveMetastoreBasedLockProvider.acquireLockInternal(HiveMetastoreBasedLockProvider.java)
    - |
      org.apache.hadoop.fs.FileAlreadyExistsException: /lake/trips/.hoodie/20210921151138.commit.requested already exists
    - |
      java.lang.IllegalArgumentException: File s3://lake/trips/.hoodie/20240101010101000.commit.requested does not exist!
        at org.apache.hudi.common.table.timeline.HoodieActiveTimeline.transitionState(HoodieActiveTimeline.java)
    - |
      org.apache.hudi.exception.HoodieEarlyConflictDetectionException: Detected the write conflict due to a concurrent writer, failing the marker creation as the early conflict detection is enabled
    - |
      org.apache.hudi.exception.HoodieSchemaEvolutionConflictException: Detected incompatible concurrent schema evolution
  miss:
    - |
      java.util.ConcurrentModificationException
        at java.util.Hashtable$Enumerator.next(Hashtable.java)
        at org.apache.hudi.HoodieSparkSqlWriter.write(HoodieSparkSqlWriter.java)
    - |
      java.lang.IllegalArgumentException
        at org.apache.hudi.common.table.timeline.HoodieActiveTimeline.transitionState(HoodieActiveTimeline.java)
