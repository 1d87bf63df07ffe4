id: HUDI-RCA-179
title: The metadata table was compacted past the commit to roll back
category: defect
mechanism: Compaction has merged that commit into the metadata table's base files, so it can no longer be taken out there.
signatures:
  - message: Commit being rolled back (?<instant>\d{14,20}) is earlier than the latest compaction
    alone: true
    says: The commit {instant} is older than the metadata table's last compaction.
  - message: required to sync rollback of [^\n]{1,100} has been archived|there is no base file in MDT lesser than the commit to restore
    alone: true
needs: [table]
steps:
  - do: See with `hudi-rca table timeline` whether {instant|that commit} completed, and what asks for its rollback.
  - do: When it must go, have the metadata table rebuilt through hudi-cli, and then run the rollback again.
    loss: The rollback deletes the rows of that commit, and the rebuild drops every index in the metadata table.
    precondition: All writers are stopped, `.hoodie` is copied, and the commit never completed or can be ingested again.
    gate: destructive
    proof: roll-back-behind-metadata-compaction
reproduced: [0.15.0, 1.2.0]
sources:
  - Hudi's source, HoodieBackedTableMetadataWriter
  - Hudi's source, HoodieTableMetadataUtil
examples:
  match:
    - |
      org.apache.hudi.exception.HoodieMetadataException: Commit being rolled back 20240101010101000 is earlier than the latest compaction 20240102010101000001.
    - |
      org.apache.hudi.exception.HoodieMetadataException: The instant [20240101101010101__deltacommit__COMPLETED] required to sync rollback of 20240101101010101 has been archived
  miss:
    - |
      org.apache.hudi.exception.HoodieMetadataException: Failed to rollback deltacommit at 20240101010101000
