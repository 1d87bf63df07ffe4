id: HUDI-RCA-212
title: A savepoint or a restore names an unusable instant
category: input/config
mechanism: A savepoint needs a completed commit whose files the cleaner has kept, and a restore needs a savepoint that was taken beforehand.
signatures:
  - message: Could not savepoint (?:non-existing commit|commit)|No savepoint for instantTime|(?:Savepoint|Commit) timeline is empty
    says: Hudi refused before it changed anything.
  - message: Could not rollback a savepointed commit
    alone: true
    says: A savepoint holds the commit, and must go before the commit can be rolled back.
  - message: Restore is not supported when hoodie\.archive\.beyond\.savepoint
    says: Hudi refuses every restore while archival is set to go beyond savepoints. See HUDI-RCA-249.
steps:
  - do: Take the instant from `hudi-rca table timeline`, which shows the commits, cleans and savepoints.
settled: source
sources:
  - Hudi's source, SavepointActionExecutor and SavepointHelpers
examples:
  match:
    - |
      org.apache.hudi.exception.HoodieSavepointException: Could not savepoint non-existing commit 20240101010101000
    - |
      org.apache.hudi.exception.HoodieRollbackException: Could not rollback a savepointed commit. Delete savepoint first before rolling back20240101101010101
    - |
      java.lang.IllegalArgumentException: Restore is not supported when hoodie.archive.beyond.savepoint is enabled
  miss:
    - |
      org.apache.hudi.exception.HoodieSavepointException: Failed to savepoint 20240101010101000
