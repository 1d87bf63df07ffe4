id: HUDI-RCA-107
title: The lock provider cannot be built
category: input/config
mechanism: The lock provider lacks a setting, cannot reach its service, or does not suit the store. The file-system provider needs to create a file atomically, which Hudi does not trust object stores to do. No second writer need be involved.
signatures:
  - message: Unsupported scheme :(?<scheme>\w{1,20}), since this fs can not support atomic creation
    variant: store
    says: The file-system lock provider cannot work on `{scheme}`.
  - class: IllegalArgumentException
    message: "(?:[Pp]roperty|not found:|Key:) '?(?<key>hoodie\\.write\\.lock\\.[\\w.]{1,80})"
    context: LockProvider
    says: The lock provider needs `{key}`, which is not set.
    variant: setting
  - class: HoodieException
    message: Unable to instantiate class \S{0,200}\.(?<provider>\w{1,60}LockProvider)
    causedBy: .
    rank: fallback
    says: "`{provider}` failed in its constructor."
  - class: InvocationTargetException
    frame: LockManager\.getLockProvider
    confidence: medium
    says: The lock provider failed in its constructor. The reason is cut off.
  - class: HoodieLockException
    message: Failed to create (?:HiveMetaStoreClient|zookeeper node)|Failed to initialize ZooKeeper path|Failed to load and initialize StorageLock
    causedBy: .
    rank: fallback
    says: The lock provider cannot set itself up on its service.
  - message: The provided key element does not match the schema|Requested resource not found
    context: DynamoDB\w{0,30}Lock
    unless: Unable to acquire (?:the )?lock
    says: The DynamoDB table is missing, or lacks the key that the lock client uses.
  - message: "is not authorized to perform: dynamodb:|Unable to (?:find a|load) region"
    frame: DynamoDB\w{0,30}LockProvider\w{0,4}\.
    says: The job has no region for the lock's DynamoDB table, or no rights on it.
  - message: "No implementation of StorageLock supports this scheme: (?<scheme>\\w{1,20})"
    says: The storage-based lock does not work on `{scheme}`.
    variant: store
needs: [writer-config]
steps:
  - do: Use ZooKeeper or DynamoDB for the lock on {scheme|this store}, and change it for every writer of the table at the same time.
    variants: [store]
    set: { hoodie.write.lock.provider: one that suits the store }
  - do: Set {key|the setting that the message names}.
    variants: [setting]
  - do: See that {provider|the lock provider} has all its settings and can reach its service. ZooKeeper needs the url, port, lock key and base path. DynamoDB needs the table, partition key and region.
sources:
  - https://github.com/apache/hudi/pull/11809
  - https://github.com/apache/hudi/issues/11886
  - https://github.com/apache/hudi/issues/11036
  - https://github.com/apache/hudi/issues/9018
  - https://github.com/apache/hudi/issues/5451
reproduced: [0.15.0, 1.2.0]
examples:
  match:
    - |
      org.apache.hudi.exception.HoodieLockException: Unsupported scheme :s3a, since this fs can not support atomic creation
    - |
      com.amazonaws.services.dynamodbv2.model.AmazonDynamoDBException: User: etl is not authorized to perform: dynamodb:DescribeTable
        at org.apache.hudi.aws.transaction.lock.DynamoDBBasedLockProvider.<init>(DynamoDBBasedLockProvider.java)
    - |
      java.lang.IllegalArgumentException: Property hoodie.write.lock.zookeeper.url not found
        at org.apache.hudi.client.transaction.lock.ZookeeperBasedLockProvider.checkRequiredProps(ZookeeperBasedLockProvider.java)
    - |
      org.apache.hudi.exception.HoodieException: Unable to instantiate class org.apache.hudi.client.transaction.lock.FileSystemBasedLockProvider
    - |
      java.lang.reflect.InvocationTargetException
        at org.apache.hudi.client.transaction.lock.LockManager.getLockProvider(LockManager.java)
    - |
      org.apache.hudi.exception.HoodieLockException: Failed to initialize ZooKeeper path
    - |
      com.amazonaws.services.dynamodbv2.model.AmazonDynamoDBException: The provided key element does not match the schema
        at org.apache.hudi.aws.transaction.lock.DynamoDBBasedLockProvider.tryLock(DynamoDBBasedLockProvider.java)
    - |
      org.apache.hudi.exception.HoodieNotSupportedException: No implementation of StorageLock supports this scheme: hdfs
  miss:
    - |
      org.apache.hudi.exception.HoodieException: Unable to instantiate class org.apache.hudi.hive.HiveSyncTool
