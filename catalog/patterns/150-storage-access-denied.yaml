id: HUDI-RCA-150
title: Storage refuses the job's credentials
category: environment
mechanism: The job's role may not use this path or its encryption key, its token ran out, or the request went to another endpoint than you meant.
signatures:
  - class: AmazonS3Exception|S3Exception|AccessDeniedException|AccessControlException
    message: "Status Code: 403|Access ?Denied|ExpiredToken|Permission denied: user="
    unless: services\.(?:glue|dynamodb|dynamodbv2|lakeformation|kinesis|sqs|cloudwatch)\.model\.
  - message: Unable to load (?:AWS )?credentials|No AWS Credentials provided|Failed to find any Kerberos tgt|Client cannot authenticate via
    context: org\.apache\.hadoop\.(?:fs|hdfs)\.|emr\.hadoop\.fs
    unless: HiveSyncTool\.|LockProvider\.
    says: The JVM found no credentials for storage.
  - message: AuthorizationPermissionMismatch|This request is not authorized to perform this operation|does not have storage\.(?:objects|buckets)\.\w{1,20} access
  - class: FileNotFoundException
    message: \.hoodie/\S{0,300} \(Permission denied\)
    rank: fallback
    unless: hoodie\.properties
  - message: (?:HDFS_DELEGATION_TOKEN|token for )[^\n]{0,500}(?:can't be found in cache|is expired|has expired)
    unless: SyncTool\.|LockProvider\.
    says: The job's HDFS delegation token has run out. A job that runs for days needs a keytab to renew it.
steps:
  - do: Find out which identity the driver and the executors use, and try the path in the message with it. On the table's path it must be able to list, read, write and delete, in `.hoodie` too.
  - do: Check the bucket policy, the KMS key and any custom endpoint. Hadoop settings must be there when Spark starts.
settled: source
sources:
  - https://github.com/apache/hudi/issues/8691
  - Hadoop's source, S3AUtils.translateException
examples:
  match:
    - |
      org.apache.hudi.exception.HoodieIOException: Could not check if s3a://lake/t is a valid table
      Caused by: com.amazonaws.services.s3.model.AmazonS3Exception: Forbidden (Service: Amazon S3; Status Code: 403)
    - |
      org.apache.hadoop.ipc.RemoteException(org.apache.hadoop.security.AccessControlException): Permission denied: user=etl, access=WRITE
        at org.apache.hudi.common.table.HoodieTableMetaClient.<init>(HoodieTableMetaClient.java)
    - |
      java.nio.file.AccessDeniedException: Operation failed: "This request is not authorized to perform this operation using this permission.", 403
        at org.apache.hudi.HoodieSparkSqlWriter$.write(HoodieSparkSqlWriter.java)
    - |
      org.apache.hadoop.security.token.SecretManager$InvalidToken: token (HDFS_DELEGATION_TOKEN token 7 for etl) can't be found in cache
        at org.apache.hudi.common.fs.HoodieWrapperFileSystem.exists(HoodieWrapperFileSystem.java)
    - |
      com.amazonaws.SdkClientException: Unable to load AWS credentials from any provider in the chain
        at org.apache.hadoop.fs.s3a.S3AFileSystem.initialize(S3AFileSystem.java)
        at org.apache.hudi.common.table.HoodieTableMetaClient.<init>(HoodieTableMetaClient.java)
    - |
      java.io.FileNotFoundException: /lake/trips/.hoodie/20240101010101000.commit.requested (Permission denied)
  miss:
    - |
      com.amazonaws.services.s3.model.AmazonS3Exception: Access Denied (Service: Amazon S3; Status Code: 403)
        at io.delta.storage.S3SingleDriverLogStore.write(S3SingleDriverLogStore.java)
