id: HUDI-RCA-156
title: A file of the metadata table cannot be opened
category: defect
mechanism: One of the metadata table's HFiles is empty, cut short or damaged, so every listing that goes through it fails. The data files are not concerned.
signatures:
  - message: Unable to construct HFile reader|Problem reading HFile Trailer|Invalid HFile (?:version|block magic)
    context: HoodieBackedTableMetadata|\.hoodie/metadata
    causedBy: EOFException|IllegalArgument|IndexOutOfBounds|Invalid HFile|Unexpected magic
    confidence: medium
needs: [table]
steps:
  - do: Let readers list from storage for now, with `hoodie.metadata.enable=false` on the query alone.
    otherJob: query
    loss: A writer that gets this setting deletes the metadata table with all its indexes.
    precondition: It is set on the query alone, and not in a session or a defaults file that writers share.
    proof: query-without-metadata-table
  - do: Have the metadata table rebuilt through hudi-cli.
    loss: Every index in the metadata table is dropped and must be built again. Files that a failed write left in storage can then be listed as data.
    precondition: All writers are stopped, `.hoodie` is copied, and storage holds exactly the files that the commits name.
    gate: destructive
    proof: rebuild-metadata-table
sources:
  - https://github.com/apache/hudi/issues/19332
examples:
  match:
    - |
      java.io.IOException: Unable to construct HFile reader
        at org.apache.hudi.metadata.HoodieBackedTableMetadata.readFilesIndexRecords(HoodieBackedTableMetadata.java)
  miss:
    - |
      java.io.IOException: Unable to construct HFile reader
        at org.apache.hudi.metadata.HoodieBackedTableMetadata.readFilesIndexRecords(HoodieBackedTableMetadata.java)
      Caused by: java.net.SocketTimeoutException: Read timed out
