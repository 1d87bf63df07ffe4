id: HUDI-RCA-132
title: The metadata table went too long without compaction
category: sizing/scale
mechanism: A pending instant on the data table keeps the metadata table from compacting, and Hudi stops writes once too many delta commits pile up.
signatures:
  - message: Metadata table's deltacommits exceeded (?<limit>\d{1,9})
    alone: true
    says: The metadata table has more than {limit} delta commits since its last compaction.
needs: [table]
steps:
  - do: Find the oldest pending instant with `hudi-rca table health`, and let it finish.
    counterIntuitive: Raising `hoodie.metadata.max.deltacommits.when_pending` only puts the failure off.
ladders: [L4]
fixes:
  - { version: 0.15.0, what: the guard no longer overlooks completed compactions }
sources:
  - https://github.com/apache/hudi/issues/11535
  - https://github.com/apache/hudi/issues/13539
  - Hudi's source, HoodieBackedTableMetadataWriter.checkNumDeltaCommits
examples:
  match:
    - |
      org.apache.hudi.exception.HoodieMetadataException: Metadata table's deltacommits exceeded 1000: this is likely caused by a pending instant
  miss:
    - |
      org.apache.hudi.exception.HoodieMetadataException: Failed to retrieve files in partition a
