id: HUDI-RCA-130
title: The object store throttles the job
category: environment
mechanism: The job sends one prefix more requests than the store allows. Markers, listings and many small files all count.
signatures:
  - message: Please reduce your request rate|Slow ?Down
    context: "503|S3"
    alone: true
  - message: Operations per second is over the account limit|(?:In|E)gress is over the account limit|rateLimitExceeded
    unless: DynamoDB|[Bb]ig[Qq]uery
needs: [writer-config]
steps:
  - do: Write with fewer tasks, or touch fewer partitions at a time.
    counterIntuitive: More executors send more requests.
  - do: Have Hudi retry its storage calls, and let the timeline server write markers in batches.
    set: { hoodie.filesystem.operation.retry.enable: true, hoodie.write.markers.type: TIMELINE_SERVER_BASED }
  - do: List through the metadata table.
    when: no-metadata-table
    set: { hoodie.metadata.enable: true }
sources:
  - https://github.com/apache/hudi/issues/1872
  - https://github.com/apache/hudi/issues/3758
examples:
  match:
    - |
      org.apache.hudi.exception.HoodieIOException: Failed to create marker
      Caused by: com.amazonaws.services.s3.model.AmazonS3Exception: Slow Down (Service: Amazon S3; Status Code: 503; Error Code: 503 Slow Down)
    - |
      org.apache.hadoop.fs.azurebfs.contracts.exceptions.AbfsRestOperationException: Operation failed: "Operations per second is over the account limit.", 503
        at org.apache.hudi.HoodieSparkSqlWriter$.write(HoodieSparkSqlWriter.java)
  miss:
    - |
      org.apache.hudi.exception.HoodieIOException: Failed
      Caused by: com.amazonaws.services.s3.model.AmazonS3Exception: Forbidden (Service: Amazon S3; Status Code: 403)
