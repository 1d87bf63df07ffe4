id: HUDI-RCA-123
title: A completed instant cannot be rolled back by markers
category: defect
mechanism: "Something asked to roll back a commit that has completed: a person, or Hudi's cleanup of failed writes after a race between writers. The commit's markers are gone by then, so older releases stop, and that stop has kept the commit's rows. An upgrade is no cure: from Hudi 0.12.0 the rollback goes ahead, and deletes them."
signatures:
  - message: Cannot use marker based rollback strategy on completed instant
    alone: true
steps:
  - do: "Do not force it. Check the instant with `hudi-rca table timeline`: when nobody asked to undo it, a second writer or the cleanup of failed writes raced with a good commit (HUDI-RCA-006)."
  - do: Only when you mean to undo that commit, roll it back by listing.
    set: { hoodie.rollback.using.markers: false }
    loss: The rollback deletes the rows of a commit that completed.
    precondition: You asked for this rollback yourself, and can ingest those rows again.
    gate: destructive
    proof: roll-back-completed-commit
settled: source
sources:
  - https://github.com/apache/hudi/issues/6224
  - https://github.com/apache/hudi/issues/8025
  - Hudi's source, BaseRollbackActionExecutor
examples:
  match:
    - |
      java.lang.IllegalArgumentException: Cannot use marker based rollback strategy on completed instant:[20220727185451835__commit__COMPLETED]
  miss:
    - |
      org.apache.hudi.exception.HoodieRollbackException: Error rolling back using marker files written for [==>20220802132553801__compaction__INFLIGHT]
