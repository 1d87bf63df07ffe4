id: HUDI-RCA-238
title: The ZooKeeper of the lock cannot be reached
category: environment
mechanism: The lock provider lost its ZooKeeper session, or never got one. The address is wrong, the server is down, or it refuses more connections from this host.
signatures:
  - message: KeeperErrorCode = (?:ConnectionLoss|Session expired)
    context: ZookeeperBased\w{0,20}LockProvider|LockManager\.
    unless: FAILED_TO_ACQUIRE|Unable to acquire (?:the )?lock
steps:
  - do: Check `hoodie.write.lock.zookeeper.url` and its port from the driver, and look in the server's log for `Too many connections`.
settled: source
sources:
  - https://github.com/apache/hudi/pull/8304
  - Hudi's source, ZookeeperBasedLockProvider
examples:
  match:
    - |
      org.apache.curator.CuratorConnectionLossException: KeeperErrorCode = ConnectionLoss
        at org.apache.hudi.client.transaction.lock.ZookeeperBasedLockProvider.tryLock(ZookeeperBasedLockProvider.java)
  miss:
    - |
      org.apache.zookeeper.KeeperException$ConnectionLossException: KeeperErrorCode = ConnectionLoss for /hbase
        at org.apache.hudi.index.hbase.SparkHoodieHBaseIndex.getHBaseConnection(SparkHoodieHBaseIndex.java)
