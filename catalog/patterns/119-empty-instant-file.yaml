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
  - do: When a second try fails on the same file, have a person repair it with hudi-cli, which has a command for corrupted clean files.
    loss: If the file belongs to a commit, taking it off the timeline hides the rows of that commit.
    precondition: The file belongs to a clean or to an instant that never completed, and `.hoodie` is copied.
    gate: destructive
fixes:
  - { version: 0.11.0, what: archival passes over a completed instant whose file is empty }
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
