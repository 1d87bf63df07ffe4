id: HUDI-RCA-222
title: A pending instant's plan vanished while it was read
category: defect
mechanism: Every reader and writer opens the plans of pending table services. Another job rolled this one back, or archived it, between the listing and the read.
signatures:
  - class: FileNotFoundException
    message: \.hoodie/(?:timeline/)?(?<instant>\d{14,20})\.(?:replacecommit|clustering|compaction)\.requested
    rank: fallback
    confidence: medium
    says: The plan of instant {instant} was listed, and then gone.
needs: [table, writer-config]
steps:
  - do: Run the job again. When it passes, look up {instant|the instant} with `hudi-rca table timeline --archived` to learn what removed it, and give all jobs on the table the same lock.
sources:
  - https://github.com/apache/hudi/issues/7057
examples:
  match:
    - |
      java.io.FileNotFoundException: File does not exist: /lake/trips/.hoodie/20240101010101000.replacecommit.requested
  miss:
    - |
      java.io.FileNotFoundException: File does not exist: /lake/trips/.hoodie/20240101010101000.replacecommit
