id: HUDI-RCA-018
title: Compaction, cleaning or archival is falling behind
category: sizing/scale
mechanism: Nothing is archived past a pending instant or past what the cleaner retains, and the metadata table waits for the data table. The timeline and the log files grow, and every write slows.
signatures:
  - message: Not archiving as there is no compaction yet on the metadata table
    alone: true
    says: Archival waits for a compaction of the metadata table, which a pending instant usually blocks.
symptoms: [stalled, no-cleaning]
needs: [table, writer-config]
steps:
  - do: Run `hudi-rca table health`, which shows the link of the chain that is behind.
    when: unchecked
  - do: Finish the oldest pending instant first. A clustering plan is never rolled back, so it has to be run. Given the table and the writer's config, `hudi-rca diagnose` says how. Leave the instant files alone.
    when: pending-instant
    gate: decision
    proof: finish-pending-plans
  - do: When the cleaner's `earliestCommitToRetain` holds the timeline, have the cleaner retain less.
    set: { hoodie.clean.commits.retained: lower }
    loss: The next clean deletes older file versions for good.
    precondition: No query, incremental reader or restore needs the versions that fall outside the new retention.
    counterIntuitive: Archival overrides `hoodie.keep.min.commits` to honour the cleaner, so tuning archival does nothing.
    proof: free-archival-from-cleaner
  - do: Compact in the writer, unless another job is meant to.
    engines: [spark]
    when: merge-on-read
    set: { hoodie.compact.inline: true }
    proof: inline-compaction
  - do: On a Merge-on-Read table, let HoodieStreamer compact, unless another job does.
    set: { --disable-compaction: unset }
    when: streamer
  - do: Have the Flink job plan and run compaction, unless a job of its own, such as `HoodieFlinkCompactor`, is meant to.
    engines: [flink]
    when: merge-on-read
    set: { compaction.schedule.enabled: true, compaction.async.enabled: true }
ladders: [L4]
sources:
  - https://github.com/apache/hudi/issues/9478
  - https://github.com/apache/hudi/issues/2515
reproduced: [0.15.0, 1.2.0]
examples:
  match:
    - |
      INFO Not archiving as there is no compaction yet on the metadata table (org.apache.hudi.client.HoodieTimelineArchiver)
  miss:
    - |
      INFO No Instants to archive (org.apache.hudi.client.HoodieTimelineArchiver)
