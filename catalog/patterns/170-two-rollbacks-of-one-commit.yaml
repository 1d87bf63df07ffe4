id: HUDI-RCA-170
title: Two pending rollbacks target the same commit
category: defect
mechanism: A rollback was planned twice for one failed write, and each later write fails when it lists the pending ones.
signatures:
  - class: IllegalStateException
    message: ^Duplicate key [^\n]{0,100}HoodiePendingRollbackInfo
needs: [table]
steps:
  - do: Find both rollbacks with `hudi-rca table timeline`, and see that only one job cleans up failed writes.
  - do: Try the newest release of your line. If it fails too, the repair of the timeline is for a person.
    loss: A wrong edit of the timeline can make the files of the failed write visible as data.
    precondition: All writers are stopped, and `.hoodie` is copied.
    gate: destructive
sources:
  - https://github.com/apache/hudi/issues/6403
examples:
  match:
    - |
      java.lang.IllegalStateException: Duplicate key Option{val=org.apache.hudi.common.HoodiePendingRollbackInfo@5a}
  miss:
    - |
      java.lang.IllegalStateException: Duplicate key 7
        at org.apache.hudi.client.BaseHoodieWriteClient.commit(BaseHoodieWriteClient.java)
