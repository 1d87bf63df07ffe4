id: HUDI-RCA-266
title: Several tasks made a partition's marker file at once
category: not-a-failure
mechanism: Every task that writes to a new partition tries to create its `.hoodie_partition_metadata`. Up to Hudi 0.14, the tasks that come second log an exception as a warning and go on.
signatures:
  - class: FileAlreadyExistsException|FileNotFoundException|LeaseExpiredException|AlreadyBeingCreatedException
    message: \.hoodie_partition_metadata
    context: this is okay, as long as|WARN[^\n]{0,200}Error while syncing
    confidence: medium
steps:
  - do: Ignore it when the write committed. When the job failed, look further down the log for the exception that stopped it.
settled: source
sources:
  - https://github.com/apache/hudi/issues/6009
  - Hudi's source, HoodiePartitionMetadata
examples:
  match:
    - |
      WARN HoodiePartitionMetadata: Error trying to save partition metadata (this is okay, as long as atleast 1 of these succced), s3://lake/trips/a
      org.apache.hadoop.fs.FileAlreadyExistsException: s3://lake/trips/a/.hoodie_partition_metadata
  miss:
    - |
      java.io.FileNotFoundException: s3://lake/trips/a/.hoodie_partition_metadata
        at org.apache.hudi.common.model.HoodiePartitionMetadata.readFromFS(HoodiePartitionMetadata.java)
