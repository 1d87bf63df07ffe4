id: HUDI-RCA-289
title: A CDC query cannot work out what a commit changed
category: input/config
mechanism: For each changed file, the query needs the change log that the writer left, or the file's earlier version. The writer left none, or the cleaner has taken that version.
signatures:
  - message: There should be a cdc log file
    alone: true
    says: A commit updated a file and left no change log.
  - message: Can not get the previous version of the base file
    alone: true
    says: A file's earlier version is gone.
steps:
  - do: Begin the query after that commit, and take what it changed from a snapshot or a plain incremental query.
  - do: See that every writer has `hoodie.table.cdc.enabled`, and that the cleaner retains more commits than readers lag behind.
settled: source
sources:
  - https://github.com/apache/hudi/issues/9987
  - https://github.com/apache/hudi/pull/10071
  - Hudi's source, HoodieCDCExtractor
examples:
  match:
    - |
      org.apache.hudi.exception.HoodieException: There should be a cdc log file.
    - |
      org.apache.hudi.exception.HoodieIOException: Can not get the previous version of the base file
  miss:
    - |
      org.apache.hudi.exception.HoodieException: Fail to get the commit metadata for CDC
