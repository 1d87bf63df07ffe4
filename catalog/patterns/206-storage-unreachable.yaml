id: HUDI-RCA-206
title: The job cannot reach its storage
category: environment
mechanism: The name of the NameNode or the object store does not resolve, or the connection fails. An HDFS nameservice resolves only where Hadoop's config files are loaded.
signatures:
  - class: UnknownHostException|ConnectException|HttpHostConnectException|ConnectTimeoutException|NoRouteToHostException|SocketTimeoutException|NoHttpResponseException
    frame: hadoop\.hdfs\.|fs\.s3a\.|emr\.hadoop\.fs\.|fs\.azure|hadoop\.gcsio
    unless: HoodieRemoteException|TimelineServerBased|RemoteHoodieTableFileSystemView|LockProvider|SchemaProvider|HoodieHiveSyncException|when hive syncing|SyncTool\.
    rank: fallback
    says: A call to storage got no connection or no answer.
steps:
  - do: Check the host and port in the table's path and any endpoint setting, from an executor as well as the driver.
  - do: For an HDFS nameservice, put `hdfs-site.xml` and `core-site.xml` on the class path. For a failure that comes and goes, look at the network and the store's load.
settled: source
sources:
  - https://github.com/apache/hudi/issues/2089
  - https://github.com/prestodb/presto/issues/16598
  - Hadoop's source, NetUtils.wrapException and S3AUtils.translateException
examples:
  match:
    - |
      java.net.UnknownHostException: nameservice1
        at org.apache.hadoop.hdfs.NameNodeProxies.createProxy(NameNodeProxies.java)
        at org.apache.hudi.common.table.HoodieTableMetaClient.<init>(HoodieTableMetaClient.java)
  miss:
    - |
      java.net.UnknownHostException: nameservice1
        at org.apache.hadoop.hdfs.NameNodeProxies.createProxy(NameNodeProxies.java)
        at org.apache.iceberg.hadoop.HadoopTableOperations.refresh(HadoopTableOperations.java)
