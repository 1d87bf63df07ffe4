id: L14
title: Triage a file that Hudi expects and storage lacks
summary: Three facts choose the branch. Is the metadata table on, did a reader or a writer fail, and when did it begin?
steps:
  - do: Compare the metadata table's listing with storage, by the `mdt-sync` check of `hudi-rca table health` (HUDI-RCA-026).
    when: metadata-table
  - do: Where they differ and writes cannot wait, write without the metadata table for a few commits.
    when: metadata-table
    set: { hoodie.metadata.enable: false }
    loss: The first write deletes the metadata table with every index in it. Files that a failed write left in storage can then be listed as data. If a committed file is gone from storage, this only hides the error, and its rows stay lost or go back to an older version.
    precondition: All other writers are stopped, and `.hoodie` is copied.
    gate: destructive
    proof: metadata-table-off
  - do: Look for a clean that finished while the query ran. If there is one, keep file versions for longer than the longest query or incremental lag.
    when: reader
    set: { hoodie.clean.commits.retained: higher }
  - do: When the same file id fails each time, read the plan and the result of the last rollback with `hudi-rca table show`, to learn whether it finished its work (HUDI-RCA-025).
    when: no-metadata-table
  - do: When it began within a day or a commit or two, a restore to the last good savepoint may be quickest.
    when: writer
    loss: Every commit after that instant is undone, and its rows are deleted.
    precondition: All writers are stopped, and the source still has the data of those commits.
    gate: destructive
    proof: restore
