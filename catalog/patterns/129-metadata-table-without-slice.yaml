id: HUDI-RCA-129
title: The metadata table has no readable file slice
category: defect
mechanism: The reader found no committed files in the metadata table, as when its first commit never completed.
signatures:
  - message: must be at-least one valid(?:ata)? (?:metadata )?file slice
    alone: true
  - message: Number of file slices for partition (?<index>\w{1,100}) should be > 0
    alone: true
    says: Its `{index}` partition has none.
needs: [table]
steps:
  - do: Let readers list from storage for now, with `hoodie.metadata.enable=false` on the query alone.
    otherJob: query
    loss: A writer that gets this setting deletes the metadata table with all its indexes.
    precondition: It is set on the query alone, and not in a session or a defaults file that writers share.
    proof: query-without-metadata-table
  - do: Check the metadata table with `hudi-rca table health`, and have it rebuilt if it stays unreadable.
    loss: Every index in the metadata table is dropped and must be built again. Files that a failed write left in storage can then be listed as data.
    precondition: All writers are stopped, `.hoodie` is copied, and storage holds exactly the files that the commits name.
    gate: destructive
    proof: rebuild-metadata-table
sources:
  - https://github.com/apache/hudi/issues/4719
  - https://github.com/apache/hudi/issues/2507
  - https://github.com/apache/hudi/issues/6462
  - Hudi's source, HoodieBackedTableMetadata
examples:
  match:
    - |
      java.lang.IllegalArgumentException: must be at-least one valid metadata file slice
    - |
      java.lang.IllegalArgumentException: must be at-least one validata metadata file slice
    - |
      java.lang.IllegalStateException: Number of file slices for partition record_index should be > 0
  miss:
    - |
      org.apache.hudi.exception.HoodieMetadataException: Failed to retrieve list of partition from metadata
