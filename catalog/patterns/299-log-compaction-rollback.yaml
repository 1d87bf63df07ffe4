id: HUDI-RCA-299
title: A failed log compaction cannot be rolled back
category: defect
mechanism: Hudi 0.14 and 0.15 cannot undo a log compaction by listing files. The instant stays inflight, and each later attempt fails on it.
signatures:
  - message: Unknown listing type, during rollback of {1,2}\[(?:==>)?\d{14,20}__logcompaction
steps:
  - do: Turn log compaction off, on the metadata table too, and diagnose the earlier exception that stopped it.
    set: { hoodie.log.compaction.inline: false, hoodie.metadata.log.compaction.enable: false }
  - do: When the instant is the metadata table's, have that table rebuilt.
    loss: Every index in the metadata table is dropped and must be built again. Files that a failed write left in storage can then be listed as data.
    precondition: All writers are stopped, `.hoodie` is copied, and storage holds exactly the files that the commits name.
    gate: destructive
    proof: rebuild-metadata-table
needs: [table]
fixes:
  - { version: 1.0.0, what: a log compaction can be rolled back by listing }
sources:
  - https://github.com/apache/hudi/issues/10982
  - Hudi's source, ListingBasedRollbackStrategy
examples:
  match:
    - |
      org.apache.hudi.exception.HoodieRollbackException: Unknown listing type, during rollback of [==>20240409000634923005__logcompaction__INFLIGHT]
  miss:
    - |
      org.apache.hudi.exception.HoodieRollbackException: Unknown listing type, during rollback of [==>20240409000634923__indexing__INFLIGHT]
