id: HUDI-RCA-221
title: The NameNode refuses to change anything here
category: environment
mechanism: The folder has reached its quota of space or names, or the NameNode is in safe mode or is the standby.
signatures:
  - message: The (?:DiskSpace|NameSpace) quota[^\n]{0,500} is exceeded
    variant: quota
    says: An HDFS quota is used up.
  - message: Name node is in safe mode|Operation category \w{1,10} is not supported in state standby
    variant: state
    says: The NameNode that answered is not taking requests.
  - message: The directory item limit of (?<folder>\S{1,500}) is exceeded
    variant: quota
    says: "`{folder}` has as many entries as HDFS allows in one folder."
steps:
  - do: Have the quota raised, and see with `hudi-rca table health` whether cleaning and archival keep up.
    variants: [quota]
  - do: Address the cluster by its nameservice and not by one NameNode. For safe mode, ask its admin why it is on.
    variants: [state]
settled: source
sources:
  - Hadoop's source, QuotaExceededException, SafeModeException and StandbyException
examples:
  match:
    - |
      org.apache.hadoop.hdfs.protocol.DSQuotaExceededException: The DiskSpace quota of /lake is exceeded
        at org.apache.hudi.common.table.HoodieTableMetaClient.<init>(HoodieTableMetaClient.java)
    - |
      org.apache.hadoop.ipc.RemoteException: The directory item limit of /lake/trips/.hoodie is exceeded: limit=1048576 items=1048576
    - |
      org.apache.hadoop.hdfs.server.namenode.SafeModeException: Cannot create file/lake/trips/.hoodie/20240101010101000.commit.requested. Name node is in safe mode.
  miss:
    - |
      org.apache.hadoop.hdfs.protocol.DSQuotaExceededException: The DiskSpace quota of /lake is exceeded
        at org.apache.iceberg.hadoop.HadoopTableOperations.refresh(HadoopTableOperations.java)
