id: HUDI-RCA-217
title: S3 does not accept the request for this bucket
category: environment
mechanism: The bucket does not exist, or lies in a region that the client's endpoint or signature does not fit. An expired session token can give the same bare answer.
signatures:
  - class: AmazonS3Exception|S3Exception|NoSuchBucketException|UnknownStoreException
    message: "^Bad Request|Status Code: 301|bucket does not exist|NoSuchBucket|AuthorizationHeaderMalformed|PermanentRedirect"
    unless: ExpiredToken
    rank: fallback
    says: S3 turned the request down for its bucket, region or signature.
steps:
  - do: Check the bucket's name and its region.
    set: { spark.hadoop.fs.s3a.endpoint: the endpoint of the bucket's region }
  - do: For MinIO and the like, put the bucket in the path of each request.
    set: { spark.hadoop.fs.s3a.path.style.access: true }
  - do: With temporary credentials, see that they have not run out.
settled: source
sources:
  - https://github.com/apache/hudi/issues/3346
  - Hadoop's source, S3AUtils.translateException
examples:
  match:
    - |
      com.amazonaws.services.s3.model.AmazonS3Exception: Bad Request (Service: Amazon S3; Status Code: 400)
        at org.apache.hudi.common.table.HoodieTableMetaClient.<init>(HoodieTableMetaClient.java)
  miss:
    - |
      com.amazonaws.services.s3.model.AmazonS3Exception: Bad Request (Service: Amazon S3; Status Code: 400)
        at org.apache.iceberg.hadoop.HadoopTableOperations.refresh(HadoopTableOperations.java)
