id: HUDI-RCA-260
title: BigQuery refused the sync
category: input/config
mechanism: The data is committed, but the external table over it was not made or updated. The sync needs a dataset that exists, rights on it, and a table definition that BigQuery accepts.
signatures:
  - message: Schema can be specified only on the Table\.Schema field
    variant: connection
    says: The sync updates the schema in a way that BigQuery refuses for a table with a connection.
  - class: BigQueryException|GoogleJsonResponseException
    context: hudi\.gcp\.bigquery\.
  - class: HoodieBigQuerySyncException
    message: Dataset not found|Cannot create bigQuery connection
steps:
  - do: Read BigQuery's reason in the message. Check the project, dataset and location in the sync's settings, and the job's rights on them.
  - do: Sync with the newest `hudi-gcp-bundle`, or without a BigLake connection.
    variants: [connection]
settled: source
sources:
  - https://github.com/apache/hudi/issues/10829
  - https://github.com/apache/hudi/issues/12957
  - Hudi's source, BigQuerySyncTool
examples:
  match:
    - |
      org.apache.hudi.gcp.bigquery.HoodieBigQuerySyncException: Dataset not found: lake
    - |
      com.google.cloud.bigquery.BigQueryException: Not found: Dataset acme:lake
        at org.apache.hudi.gcp.bigquery.HoodieBigQuerySyncClient.createOrUpdateTableUsingBqManifestFile(HoodieBigQuerySyncClient.java)
    - |
      com.google.cloud.bigquery.BigQueryException: Schema can be specified only on the Table.Schema field for an external table with an associated connection_id
        at org.apache.hudi.gcp.bigquery.HoodieBigQuerySyncClient.updateTableSchema(HoodieBigQuerySyncClient.java)
  miss:
    - |
      com.google.cloud.bigquery.BigQueryException: Not found: Dataset acme:lake
        at com.google.cloud.bigquery.BigQueryImpl.getTable(BigQueryImpl.java)
