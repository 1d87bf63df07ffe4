id: HUDI-RCA-189
title: HDFS cannot serve a block of a file
category: environment
mechanism: No DataNode that holds the block answers, or the file's writer died and left its last block open.
signatures:
  - class: BlockMissingException
    says: No DataNode served the block.
  - message: Cannot obtain block length for
    says: The file was never closed, so its last block has no known length.
steps:
  - do: Run `hdfs fsck` on the file with `-openforwrite -files -blocks -locations`. When it is healthy, check that the job can reach the DataNodes.
  - do: For a file left open, make sure that its writer is gone, then have an HDFS admin recover the lease.
    gate: decision
settled: source
sources:
  - https://github.com/confluentinc/kafka-connect-hdfs/pull/558
  - https://github.com/apache/hadoop/pull/6464
  - Hadoop's source, DFSInputStream
examples:
  match:
    - |
      org.apache.hadoop.hdfs.BlockMissingException: Could not obtain block: blk_1 file=/lake/trips/.hoodie/hoodie.properties
        at org.apache.hudi.common.table.HoodieTableMetaClient.<init>(HoodieTableMetaClient.java)
    - |
      org.apache.hadoop.hdfs.CannotObtainBlockLengthException: Cannot obtain block length for LocatedBlock{BP-1:blk_1; getBlockSize()=0}
        at org.apache.hudi.common.table.log.HoodieLogFileReader.<init>(HoodieLogFileReader.java)
  miss:
    - |
      org.apache.hadoop.hdfs.BlockMissingException: Could not obtain block: blk_1 file=/lake/a.orc
        at org.apache.iceberg.hadoop.HadoopTableOperations.refresh(HadoopTableOperations.java)
