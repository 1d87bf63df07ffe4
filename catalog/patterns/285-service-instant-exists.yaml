id: HUDI-RCA-285
title: Two processes moved the same table service forward
category: input/config
mechanism: "A clean, compaction or rollback takes each step by creating a file on the timeline. That file was already there: another job or thread runs the same service, or storage repeated a request that had succeeded."
signatures:
  - class: FileAlreadyExistsException|IOException
    message: \.hoodie/(?:timeline/)?(?<instant>\d{14,17})\.(?<action>clean|compaction|rollback)\b
    context: "[Aa]lready ?[Ee]xists"
    unless: \.hoodie/metadata/\.hoodie
    confidence: medium
    says: A file of the {action} at {instant} exists already.
steps:
  - do: See with `hudi-rca table timeline` whether {instant|the instant} completed. When it did, run the job again.
  - do: Let one job alone run each service, or give all of them the same lock provider.
settled: source
sources:
  - Hudi's source, HoodieActiveTimeline
examples:
  match:
    - |
      org.apache.hadoop.fs.FileAlreadyExistsException: File already exists: s3://lake/trips/.hoodie/20240101120000000.clean.inflight
  miss:
    - |
      org.apache.hadoop.fs.FileAlreadyExistsException: File already exists: s3://lake/trips/.hoodie/metadata/.hoodie/20240101120000000002.clean.requested
