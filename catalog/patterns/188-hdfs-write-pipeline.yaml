id: HUDI-RCA-188
title: HDFS has too few healthy DataNodes for a write
category: environment
mechanism: A write needs a pipeline of DataNodes. Appending to a log file, as Hudi does on HDFS, also asks for a replacement node when the cluster has fewer nodes than the replication factor.
signatures:
  - message: Failed to replace a bad datanode
    variant: append
    says: HDFS found no DataNode to add to the pipeline.
  - message: could only be (?:replicated|written) to \d|All datanodes \S{0,300} ?are bad|Unable to close file because the last block
    says: HDFS could not place or confirm a block.
steps:
  - do: Check the DataNodes' health and free space with `hdfs dfsadmin -report`, and that the executors can reach them.
  - do: On a cluster of one or two DataNodes, keep fewer copies of new files.
    set: { spark.hadoop.dfs.replication: the number of DataNodes }
    variants: [append]
    gate: decision
settled: source
sources:
  - https://github.com/apache/hudi/issues/590
  - https://github.com/apache/hudi/issues/5765
  - https://github.com/apache/hudi/issues/7015
  - Hadoop's source, DataStreamer and BlockManager
examples:
  match:
    - |
      org.apache.hudi.exception.HoodieAppendException: Failed while appending records
      Caused by: java.io.IOException: Failed to replace a bad datanode on the existing pipeline
        at org.apache.hadoop.hdfs.DataStreamer.findNewDatanode(DataStreamer.java)
    - |
      org.apache.hadoop.ipc.RemoteException(java.io.IOException): File /lake/trips/.hoodie/20240101010101000.inflight could only be written to 0 of the 1 minReplication nodes.
  miss:
    - |
      java.io.IOException: Failed to replace a bad datanode on the existing pipeline
        at org.apache.iceberg.hadoop.HadoopTableOperations.refresh(HadoopTableOperations.java)
