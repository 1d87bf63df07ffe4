id: HUDI-RCA-024
title: The storage client's connection pool is exhausted
category: sizing/scale
mechanism: More threads want the object store than its client has connections. It looks like an outage, and more executors or cores make it worse.
signatures:
  - message: Timeout waiting for connection from pool
    alone: true
    says: A request to storage timed out while it waited for a free connection.
    unless: services\.(?:glue|dynamodb|dynamodbv2|kinesis|sqs)\.|http\.client\.fluent\.
  - message: Acquire operation took longer than the configured maximum time
    says: A request to storage timed out while it waited for a free connection.
    unless: services\.(?:glue|dynamodb|dynamodbv2|kinesis|sqs)\.
  - class: ConnectionPoolTimeoutException
    context: amazon|s3a|S3
    says: A request to storage timed out while it waited for a free connection.
needs: [writer-config]
steps:
  - do: Double the pool of connections, and once more if need be. On EMR and Glue the key is `fs.s3.maxConnections`. When about 2,000 are not enough, look for a leak.
    set: { spark.hadoop.fs.s3a.connection.maximum: twice its value }
  - do: Ask for less at a time.
    set: { hoodie.file.listing.parallelism: lower }
    counterIntuitive: Demand grows with the job, and the pool does not.
  - do: List through the metadata table.
    when: no-metadata-table
    set: { hoodie.metadata.enable: true }
sources:
  - https://github.com/apache/hudi/issues/8191
  - https://github.com/apache/hudi/issues/7130
  - https://github.com/apache/hudi/issues/11917
  - https://github.com/apache/hudi/issues/6367
examples:
  match:
    - |
      org.apache.hudi.exception.HoodieMetadataException: Failed to retrieve files in partition a
      Caused by: com.amazon.ws.emr.hadoop.fs.shaded.org.apache.http.conn.ConnectionPoolTimeoutException: Timeout waiting for connection from pool
    - |
      software.amazon.awssdk.core.exception.SdkClientException: Unable to execute HTTP request: Acquire operation took longer than the configured maximum time.
        at org.apache.hudi.HoodieSparkSqlWriter$.write(HoodieSparkSqlWriter.java)
  miss:
    - |
      com.amazonaws.SdkClientException: Unable to execute HTTP request: Connection reset
        at org.apache.hudi.common.fs.FSUtils.getFs(FSUtils.java)
    - |
      org.apache.http.conn.ConnectionPoolTimeoutException: Timeout waiting for connection from pool
        at org.apache.http.client.fluent.Request.execute(Request.java)
        at org.apache.hudi.HoodieSparkSqlWriter$.write(HoodieSparkSqlWriter.java)
