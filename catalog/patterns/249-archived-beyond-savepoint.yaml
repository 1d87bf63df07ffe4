id: HUDI-RCA-249
title: Queries skip the writes that were archived beyond a savepoint
category: defect
mechanism: Hudi takes a file as committed when its instant is active or older than the oldest active write. With `hoodie.archive.beyond.savepoint` the savepointed write stays active while later ones are archived, so their files look uncommitted. No error is thrown.
symptoms: [stale-reads]
needs: [table]
steps:
  - do: Pause the writers. They do not see those rows either, and would insert their keys again or build on older files.
  - do: Ask whoever took the savepoints whether they can be released. The rows are back once the savepointed writes are archived too.
    loss: The table can never again be restored to that point, and the next clean deletes the files that it protected.
    precondition: Nobody needs to restore to the savepoint or to query the table as of that time.
    gate: destructive
    proof: release-savepoint-behind-archival
  - do: Let archival stop at savepoints, and check the keys that were written meanwhile for duplicates.
    set: { hoodie.archive.beyond.savepoint: "false" }
sources:
  - Hudi's source, HoodieFileGroup and BaseHoodieTimeline
reproduced: [0.15.0, 1.2.0]
examples:
  miss:
    - |
      java.lang.IllegalArgumentException: Restore is not supported when hoodie.archive.beyond.savepoint is enabled
