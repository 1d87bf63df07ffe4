id: HUDI-RCA-119
title: An instant file is empty or cut short
category: defect
mechanism: A writer died between creating the file and filling it, and whatever decodes it later fails. On HDFS a reader can also catch a file that is still being written.
signatures:
  - class: IOException|InvalidAvroMagicException
    message: Not an Avro data file|Not a data file
    context: deserialize\w{0,30}Metadata|CleanerUtils|Archiv|MetadataConversionUtils|RollbackUtils|CompactionUtils|hudi\.org\.apache\.avro\.InvalidAvroMagic
  - class: JsonEOFException|JsonMappingException|JsonParseException|MismatchedInputException
    message: Unexpected end-of-input|No content to map
    context: Hoodie(?:Replace)?CommitMetadata|unable to read commit metadata
    says: A commit's JSON ends early.
  - message: Completed commit has no contents for instant
    alone: true
  - message: Could not deserialize metadata of type class \S{0,60}\.(?<kind>Hoodie\w{1,40})
    alone: true
    says: A file that should hold a `{kind}` has a header and no record.
needs: [table]
steps:
  - do: Find the instant with `hudi-rca table timeline`, or in the archiver's log line.
  - do: When a second try fails on the same file, and it is the plan of a pending clean, have a person call the procedure `repair_corrupted_clean_files`, which deletes that plan. It mends no other kind of file.
    loss: The procedure loses no rows. Taking a commit's file off the timeline by hand does, because the next write rolls that commit back.
    precondition: The file belongs to a clean that never completed, and `.hoodie` is copied.
    gate: destructive
    proof: repair-clean-plan
fixes:
  - { version: 0.11.0, what: archival passes over a completed instant whose file is empty }
reproduced: [0.15.0, 1.2.0]
sources:
  - https://github.com/apache/hudi/issues/4466
  - https://github.com/apache/hudi/issues/5290
  - https://github.com/apache/hudi/issues/5551
  - https://github.com/apache/hudi/issues/764
  - https://github.com/apache/hudi/issues/5811
  - https://github.com/apache/hudi/issues/13537
  - https://github.com/apache/hudi/pull/18210
  - https://github.com/prestodb/presto/pull/19843
  - Hudi's source, TimelineMetadataUtils
examples:
  match:
    - |
      java.io.IOException: Not an Avro data file
        at org.apache.hudi.common.table.timeline.TimelineMetadataUtils.deserializeAvroMetadata(TimelineMetadataUtils.java)
    - |
      com.fasterxml.jackson.databind.JsonMappingException: Unexpected end-of-input in field name (through reference chain: org.apache.hudi.common.model.HoodieCommitMetadata["partitionToWriteStats"])
    - |
      java.lang.IllegalArgumentException: Could not deserialize metadata of type class org.apache.hudi.avro.model.HoodieRollbackPlan
    - |
      org.apache.hudi.exception.HoodieIOException: Completed commit has no contents for instant 20240101010101000
  miss:
    - |
      java.io.IOException: Not an Avro data file
        at org.apache.spark.sql.avro.AvroUtils.inferSchema(AvroUtils.java)
