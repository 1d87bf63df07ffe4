id: HUDI-RCA-155
title: A setting that Hudi needs is not there
category: input/config
mechanism: The key is unset, misspelled, spelled for another release, or in a file that the job did not read.
signatures:
  - class: IllegalArgumentException|HoodieNotSupportedException
    message: (?:Property|Required property) (?<key>hoodie\.[\w.]{1,120}) (?:not found|is missing)
    unless: LockProvider|(?:Property|property) hoodie\.(?:delta)?streamer\.schemaprovider\.
    says: "`{key}` is not set."
  - message: (?<key>hoodie\.[\w.]{1,120})(?:' must be set| property needs to be specified)
    says: "`{key}` is not set."
  - message: Specify the (?:begin instant|start completion) time to pull from using (?:option )?(?<key>hoodie\.[\w.]{0,120}\w)
    says: An incremental query needs `{key}`, which is not set.
  - class: HoodieException|IllegalArgumentException|AssertionError
    message: "'path'(?: or '.{1,400}' or both)? must be (?:set|specified)"
    unless: CreateDataSourceTableCommand
    says: The table's path is not set.
  - message: Unable to find field names for (?<what>record key|partition path|record key or partition path) in cfg
    alone: true
    says: The key generator has no fields for the {what}.
  - message: Missing begin instant for incremental pull
    alone: true
    says: The incremental source has no checkpoint, and no strategy for starting without one.
  - class: HoodieValidationException
    message: Primary key definition is (?:required|missing)
    says: The Flink table has no PRIMARY KEY and no record key field.
  - message: (?<key>hoodie\.[\w.]{1,120})'? (?:configuration is required|must be (?:provided|explicitly set)|config is set when timestampType|is required for payload class|should be configured with)
    says: "`{key}` is not set."
  - message: (?:Partition-path|Record key) field has to be non-empty|Option \[path\] should not be empty|Option '[\w.]{1,100}' is required for payload class|For multi-writer scenarios, please set|CDC Query should provide the valid start|Missing schema for Create Table|'path' or 'glob paths' option required|Index type unspecified|Ensure Bootstrap (?:Source Path|Partition Selector) is set|Sql validator configured incorrectly
  - class: NullPointerException
    frame: HoodieTimeline\.isInRange$
    context: String\.compareTo\(
    confidence: medium
    says: The begin or end instant of an incremental query is null.
  - message: "Missing config: Key: '(?<key>hoodie\\.[\\w.]{1,120})'"
    says: The upgrade needs `{key}`, which is not set.
  - message: "Missing (?:required )?configuration : \\((?<key>hoodie\\.[\\w.]{1,120})\\)"
    says: "`{key}` is not set."
  - class: NullPointerException
    frame: ReflectionUtils\.getClass$
    context: LockManager\.getLockProvider\(
    variant: lock-provider
    says: "`hoodie.write.lock.provider` is not set. It defaulted to ZooKeeper's up to 0.15, and has no default from 1.0.1."
needs: [writer-config]
steps:
  - do: Name the lock provider. The old default was `org.apache.hudi.client.transaction.lock.ZookeeperBasedLockProvider`.
    set: { hoodie.write.lock.provider: the one that the table's other writers use }
    variants: [lock-provider]
  - do: Set {key|the setting that the message asks for}. `hudi-rca config check` shows whether it is there under another spelling.
ladders: [L12]
sources:
  - Hudi's source, TypedProperties
  - https://github.com/apache/hudi/pull/10147
  - https://github.com/apache/hudi/pull/2679
  - Hudi's source, the key generators and Flink's HoodieTableFactory
  - https://github.com/apache/hudi/issues/5931
  - https://github.com/apache/hudi/issues/2585
examples:
  match:
    - |
      java.lang.IllegalArgumentException: Property hoodie.datasource.write.recordkey.field not found
    - |
      java.lang.IllegalArgumentException: hoodie.table.name property needs to be specified
    - |
      java.lang.IllegalArgumentException: Missing begin instant for incremental pull.
    - |
      java.lang.IllegalArgumentException: Partition-path field has to be non-empty!
        at org.apache.hudi.keygen.SimpleKeyGenerator.validatePartitionPath(SimpleKeyGenerator.java)
    - |
      org.apache.hudi.exception.HoodieException: 'path' or 'Key: 'hoodie.datasource.read.paths' , default: null' or both must be specified.
    - |
      java.lang.NullPointerException
        at java.lang.String.compareTo(String.java)
        at org.apache.hudi.common.table.timeline.HoodieTimeline.isInRange(HoodieTimeline.java)
    - |
      java.lang.IllegalStateException: Missing config: Key: 'hoodie.table.keygenerator.class' , default: null
    - |
      org.apache.hudi.exception.HoodieException: Specify the begin instant time to pull from using option hoodie.datasource.read.begin.instanttime
    - |
      org.apache.hudi.exception.HoodieKeyException: Unable to find field names for record key in cfg
    - |
      org.apache.hudi.exception.HoodieValidationException: Primary key definition is required, the default primary key field 'uuid' does not exist in the table schema
    - |
      java.lang.IllegalArgumentException: hoodie.keygen.timebased.input.dateformat configuration is required
    - |
      org.apache.hudi.utilities.exception.HoodieTransformException: Missing configuration : (hoodie.streamer.transformer.sql)
    - |
      java.lang.NullPointerException
        at org.apache.hudi.common.util.ReflectionUtils.getClass(ReflectionUtils.java)
        at org.apache.hudi.client.transaction.lock.LockManager.getLockProvider(LockManager.java)
  miss:
    - |
      java.lang.IllegalArgumentException: Property db.url not found
