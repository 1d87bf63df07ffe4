id: L4
title: Find which table service is stuck
summary: Archival waits for cleaning, cleaning for compaction, and all of them for a pending instant. `hudi-rca table health` walks this chain.
steps:
  - do: Start with archival. Below about 1,000 active instants it is rarely the trouble.
  - do: When archival lags, read `earliestCommitToRetain` in the newest clean. Nothing after it can be archived.
    counterIntuitive: Archival settings change nothing while the cleaner holds the line.
  - do: When cleaning lags, look at compaction. Only compaction makes the older file versions that the cleaner takes.
    when: merge-on-read
  - do: Look for the oldest pending instant, and first for a clustering plan. Turn its service back on in the mode that scheduled it and let it finish, or unschedule it in hudi-cli. Never touch instant files by hand.
    when: pending-instant
    loss: Unscheduling a plan that a job is running can lose the rows that it rewrote.
    precondition: All writers and services are stopped before a plan is unscheduled.
    gate: decision
  - do: A file group that compaction always skips may just be under constant writes.
    when: merge-on-read
