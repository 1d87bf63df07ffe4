id: HUDI-RCA-136
title: Compaction cannot be scheduled while an older write is pending
category: input/config
mechanism: A plan must come before every write in progress. An older delta commit is still running, or died and was never rolled back.
signatures:
  - message: Earliest write inflight instant time must be later than compaction time
    alone: true
needs: [table]
steps:
  - do: Schedule compaction from the writer itself, and let the separate job only execute it.
    engines: [spark]
    set: { hoodie.compact.schedule.inline: true }
    proof: schedule-compaction-inline
  - do: When the older write is dead, let the next write roll it back.
fixes:
  - { version: 0.15.0, what: scheduling no longer fails on this }
sources:
  - https://github.com/apache/hudi/issues/1887
examples:
  match:
    - |
      java.lang.IllegalArgumentException: Earliest write inflight instant time must be later than compaction time. Earliest :[==>20200729211339__deltacommit__INFLIGHT]
  miss:
    - |
      org.apache.hudi.exception.HoodieCompactionException: Could not compact /lake/t
