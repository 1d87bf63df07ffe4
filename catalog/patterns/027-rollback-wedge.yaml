id: HUDI-RCA-027
title: A failed write cannot be rolled back
category: defect
mechanism: Each write first rolls back the one that failed before it. When that rollback fails too, for want of its files, its markers or the lock, every run stops at the same place.
signatures:
  - class: HoodieRollbackException
    message: Failed to rollback (?:\S{1,500} commits |for instant \[?(?:==>)?)(?<instant>\d{14,20})
    causedBy: .
    context: rollbackFailedWrites
    rank: fallback
    says: The rollback of {instant} fails.
  - class: HoodieRollbackException
    message: Failed to rollback (?:\S{1,500} commits |for instant \[?(?:==>)?)(?<instant>\d{14,20})
    unless: AsyncCleanerService
    alone: true
    rank: fallback
    confidence: medium
    says: The rollback of {instant} fails.
  - class: HoodieRollbackException
    causedBy: .
    rank: candidate
symptoms: [stalled]
needs: [driver-log, table, writer-config]
steps:
  - do: Read the last `Caused by` of the rollback of {instant|the failed write}, and mend that first. The rollback runs under the lock, so a lock problem stops it too.
  - do: With several writers, keep one from rolling back another's live commit.
    set: { hoodie.clean.failed.writes.policy: LAZY }
  - do: Have that one instant rolled back through hudi-cli. Leave its files alone.
    loss: The rows of that instant are deleted.
    precondition: The instant never completed, no job is still writing it, and its batch can be written again.
    gate: destructive
    proof: roll-back-failed-write
  - do: As a last resort, restore to a savepoint.
    loss: Every commit after that instant is undone, and its rows are deleted.
    precondition: All writers are stopped, and the source still has the data of those commits.
    gate: destructive
    proof: restore
  - do: When the rollback is only slow, read HUDI-RCA-021 before any restart.
sources:
  - https://github.com/apache/hudi/issues/9213
  - https://github.com/apache/hudi/issues/8677
  - https://github.com/apache/hudi/issues/7590
examples:
  match:
    - |
      org.apache.hudi.exception.HoodieRollbackException: Failed to rollback s3a://lake/items commits 20230508084702100
        at org.apache.hudi.client.BaseHoodieTableServiceClient.rollbackFailedWrites(BaseHoodieTableServiceClient.java)
  miss:
    - |
      org.apache.hudi.exception.HoodieRollbackException: Failed to rollback s3a://lake/items commits 20230508084702100
        at org.apache.hudi.client.BaseHoodieTableServiceClient.rollbackFailedWrites(BaseHoodieTableServiceClient.java)
      Caused by: org.apache.hudi.exception.HoodieLockException: Unable to acquire lock, lock object null
