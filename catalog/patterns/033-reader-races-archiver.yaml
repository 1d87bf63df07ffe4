id: HUDI-RCA-033
title: An instant was archived while something read the timeline
category: defect
mechanism: Archival takes old instants out of `.hoodie` as part of a commit. Whatever listed the timeline just before then finds a file gone, so runs pass and fail by turns.
signatures:
  - class: FileNotFoundException
    message: \.hoodie/(?:timeline/)?(?<instant>\d{14,20})(?:_\d{17})?\.(?:delta|replace)?commit(?![.\w])
    confidence: medium
    says: The file of instant {instant} was gone by the time it was read.
  - class: HoodieIOException|FileNotFoundException
    message: Could not read commit details from|^(?!Failed to create)[^\n]{0,500}\.hoodie/(?:timeline/)?\d{14,20}\.
    rank: candidate
  - class: AmazonS3Exception|NoSuchKeyException
    message: The specified key does not exist
    context: Could not read commit details from \S{1,500}\.hoodie/(?:timeline/)?(?<instant>\d{14,20})(?:_\d{17})?\.(?:delta|replace)?commit(?![.\w])
    confidence: medium
    says: The file of instant {instant} was gone by the time it was read.
needs: [table]
questions:
  - "Does the next run pass? Give its log to `hudi-rca diagnose LOG`. The same file failing each time is another fault."
steps:
  - do: Look for {instant|the instant} with `hudi-rca table timeline --archived`. When it was archived at the time of the failure, run the job again.
  - do: In your own code, read instants from newest to oldest, and skip one that has gone.
  - do: Reload the timeline just before reading it.
  - do: When the reader cannot change, take archival out of the commit. Another job must then archive at a quiet time, or the timeline grows without end.
    set: { hoodie.archive.automatic: false }
sources:
  - https://github.com/apache/hudi/issues/6900
  - https://github.com/apache/hudi/issues/11917
  - https://github.com/apache/hudi/issues/13826
examples:
  match:
    - |
      org.apache.hudi.exception.HoodieIOException: Could not read commit details from /t/.hoodie/20240101010101000.commit
      Caused by: java.io.FileNotFoundException: No such file or directory: /t/.hoodie/20240101010101000.commit
    - |
      java.io.FileNotFoundException: File does not exist: /lake/trips/.hoodie/20240101010101000.commit
      Caused by: org.apache.hadoop.ipc.RemoteException(java.io.FileNotFoundException): File does not exist: /lake/trips/.hoodie/20240101010101000.commit
    - |
      org.apache.hudi.exception.HoodieIOException: Could not read commit details from s3://b/t/.hoodie/20240101010101000.commit
      Caused by: com.amazonaws.services.s3.model.AmazonS3Exception: The specified key does not exist.
  miss:
    - |
      org.apache.hudi.exception.HoodieIOException: Could not read commit details from /t/.hoodie/20240101010101000.commit
