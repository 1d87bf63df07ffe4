id: HUDI-RCA-228
title: A restore was begun and never finished
category: environment
mechanism: A restore rolls commits back one by one, so a table with half of one is in no consistent state. Hudi refuses every write until it completes.
signatures:
  - message: Found pending restore in active timeline
    alone: true
steps:
  - do: Find the restore with `hudi-rca table timeline`, and make sure that it is not still running.
  - do: Have a person run the same restore again, to roll back the rest.
    loss: Every commit after that instant is undone, and its rows are deleted.
    precondition: All writers are stopped, and the restore names the same instant as before.
    gate: destructive
    proof: finish-restore
needs: [table]
reproduced: [0.15.0, 1.2.0]
sources:
  - Hudi's source, BaseHoodieWriteClient
examples:
  match:
    - |
      java.lang.IllegalArgumentException: Found pending restore in active timeline. Please complete the restore fully before proceeding.
  miss:
    - |
      org.apache.hudi.exception.HoodieRestoreException: Failed to restore to 20240101101010101
