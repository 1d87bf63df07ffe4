id: L4
title: Find which table service is stuck
summary: Archival waits for cleaning, cleaning for compaction, and all of them for a pending instant. `hudi-rca table health` walks this chain.
steps:
  - do: Start with archival. Below about 1,000 active instants it is rarely the trouble.
  - do: When archival lags, read `earliestCommitToRetain` in the newest clean. Nothing after it can be archived.
    counterIntuitive: Archival settings change nothing while the cleaner holds the line.
  - do: When cleaning lags, look at compaction. Only compaction makes the older file versions that the cleaner takes.
    when: merge-on-read
  - do: Look for the oldest pending instant, and first for a clustering plan. Let its service finish it. Given the table and the writer's config, `hudi-rca diagnose` says how. Never touch instant files by hand.
    when: pending-instant
    proof: finish-pending-plans
  - do: To give up a compaction plan that has not started, a person can run `compaction unschedule` in hudi-cli, but only from table version 8. Below that, let the plan run.
    when: pending-instant
    loss: Below table version 8, the updates that were written since the plan can be lost for good, with no error.
    precondition: All writers and services are stopped, and `hoodie.table.version` in `hoodie.properties` is 8 or more.
    gate: destructive
    proof: unschedule-plan
  - do: A file group that compaction always skips may just be under constant writes.
    when: merge-on-read
