id: HUDI-RCA-157
title: A commit cannot be rolled back while later ones stand
category: input/config
mechanism: With eager cleaning of failed writes, Hudi rolls back only from the newest instant. A later commit above a failed one mostly means that two writers ran.
signatures:
  - message: Found (?:in-flight )?commits after time :(?<instant>\d{14,20}), please rollback greater commits first
    alone: true
    says: Instants later than {instant} are on the timeline.
needs: [table, writer-config]
steps:
  - do: With more than one writer, set up concurrency control (HUDI-RCA-006). Lazy cleaning rolls a failed write back wherever it lies.
    set: { hoodie.clean.failed.writes.policy: LAZY }
  - do: Otherwise have the later instants rolled back through hudi-cli, newest first, and ingest their data again.
    loss: The rows of every instant that is rolled back are deleted, those of completed commits too.
    precondition: All writers are stopped, and the source still has the data of those commits.
    gate: destructive
    proof: roll-back-completed-commit
sources:
  - https://github.com/apache/hudi/issues/10356
  - https://github.com/apache/hudi/issues/8025
  - https://github.com/apache/hudi/issues/9193
examples:
  match:
    - |
      org.apache.hudi.exception.HoodieRollbackException: Found commits after time :20230220161017756, please rollback greater commits first
  miss:
    - |
      org.apache.hudi.exception.HoodieRollbackException: Failed to rollback s3a://lake/items commits 20230508084702100
