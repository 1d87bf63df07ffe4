id: HUDI-RCA-268
title: The HBase index cannot be reached
category: environment
mechanism: With the HBase index, every executor looks record keys up in an HBase table, which it finds through ZooKeeper. That table must exist already.
signatures:
  - class: HoodieDependentSystemUnavailableException
    causedBy: .
    rank: fallback
  - class: RetriesExhaustedException|RetriesExhaustedWithDetailsException|NoServerForRegionException|TableNotFoundException|NoSuchColumnFamilyException|ConnectionLossException|NoNodeException
    frame: hudi\.index\.hbase\.
    unless: Hoodie table not found
    rank: fallback
steps:
  - do: Check `hoodie.index.hbase.zkquorum`, `zkport` and `zknode.path` from an executor's host.
  - do: See that the table in `hoodie.index.hbase.table` exists, with the column family `_s`.
settled: source
sources:
  - Hudi's source, SparkHoodieHBaseIndex
examples:
  match:
    - |
      org.apache.hadoop.hbase.client.RetriesExhaustedException: Can't get the locations
        at org.apache.hudi.index.hbase.SparkHoodieHBaseIndex.doGet(SparkHoodieHBaseIndex.java)
    - |
      org.apache.hudi.exception.HoodieDependentSystemUnavailableException: System HBASE unavailable. Tried to connect to zk-1:2181
  miss:
    - |
      org.apache.hadoop.hbase.client.RetriesExhaustedException: Can't get the locations
        at org.apache.hadoop.hbase.client.HTable.get(HTable.java)
