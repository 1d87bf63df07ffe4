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
  - do: Have a person take the files of the later rollback off the timeline. The next write finishes the other.
    counterIntuitive: A newer release is no cure. It gets one write further, and then fails on the rollback that is left.
    loss: Taking any other file off the timeline can hide committed rows.
    precondition: All writers are stopped, `.hoodie` is copied, and `hudi-rca table show` names the same failed write for both rollbacks.
    gate: destructive
    proof: cancel-second-rollback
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
