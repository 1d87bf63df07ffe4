id: HUDI-RCA-148
title: A retried table service collides with its own metadata-table commit
category: defect
mechanism: The first attempt reached the metadata table and then died. The retry uses the same instant time, and cannot create it there again.
signatures:
  - class: HoodieIOException|FileAlreadyExistsException
    message: \.hoodie/metadata/\.hoodie/(?:timeline/)?(?<instant>\d{14,20})\.deltacommit\.requested
    context: Failed to create file|AlreadyExists
    causedBy: AlreadyExists
    confidence: medium
    says: The delta commit {instant} already exists in the metadata table.
needs: [table]
steps:
  - do: Look up {instant|the instant} with `hudi-rca table timeline`, and see that two jobs do not run the same service with no lock between them.
  - do: Upgrade to Hudi 0.11.1 or later, which reuses an instant that the metadata table already has.
    before: 0.11.0
sources:
  - https://github.com/apache/hudi/pull/5098
examples:
  match:
    - |
      org.apache.hudi.exception.HoodieIOException: Failed to create file /t/.hoodie/metadata/.hoodie/00000000000005.deltacommit.requested
  miss:
    - |
      org.apache.hudi.exception.HoodieIOException: Failed to create file /t/.hoodie/20211011064521.deltacommit.requested
