# What the driver can be doing while no stage runs. The event log shows none of it, only where each gap falls.
activities:
  start-up: starting Spark and waiting for executors
  own-code: the job's own code
  idle: waiting for the next trigger or round
  shutdown: shutting down
  planning: planning a query and listing its input
  table-setup: preparing the write (client, timeline, schema and input plan)
  rollback: rolling back a failed write
  file-system-view: loading file listings
  assign-buckets: assigning records to files and saving the inflight instant
  lock: waiting for the table's lock
  commit: checking for conflicts and writing the commit
  metadata-table: reading or committing to the metadata table
  service-plan: writing or reading a service's plan
  clean: cleaning
  archive: archiving the timeline
  catalog-sync: syncing the catalog
  executors: waiting for executors
  # These are never candidates: only a driver log, a thread dump or Spark's own events show them.
  outside-writes: outside any Hudi write (Spark's start-up, opening and planning a read, or the job's own code)
  source: reading the source
  write: reading, indexing and writing records
  metadata-compaction: compacting the metadata table
  compaction: compacting
  clustering: clustering
  service-wait: waiting for an async service

# The first place that fits is taken. `start` and `end` are the edges of the operation, or of the run.
places:
  - place: before the first stage
    within: run
    after: [start]
    candidates: [start-up, own-code, planning]
  - place: after the last stage
    within: run
    before: [end]
    written: true
    candidates: [own-code, idle, catalog-sync, archive, shutdown]
  - place: after the last stage
    within: run
    before: [end]
    candidates: [own-code, shutdown]
  - place: between operations
    within: run
    written: true
    candidates: [own-code, idle, planning, catalog-sync, archive, table-setup]
  - place: between jobs
    within: run
    candidates: [own-code, idle, planning]
  - place: inside a query
    within: query
    candidates: [planning, file-system-view]
  - place: in an operation that ran no stage
    after: [start]
    before: [end]
    candidates: [table-setup, lock, planning, commit]
  - place: before the first stage
    after: [start]
    candidates: [table-setup, planning, rollback, lock, metadata-table]
  - place: after the commit
    before: [end]
    written: true
    candidates: [commit, clean, archive, catalog-sync, lock]
  - place: after the last stage
    before: [end]
    candidates: [commit, lock, metadata-table]
  - place: before the write
    before: [source-read, dedupe, index-lookup]
    candidates: [planning, table-setup, file-system-view]
  - place: before the write
    before: [workload-profile, partition, write]
    candidates: [assign-buckets, file-system-view]
  - place: before the metadata table is written
    before: [metadata-write]
    written: false
    candidates: [metadata-table, table-setup, lock]
  - place: during the commit
    before: [metadata-write, commit]
    candidates: [lock, commit, metadata-table]
  - place: before cleaning or archival
    before: [clean, archive]
    candidates: [commit, clean, archive, file-system-view]
  - place: before a service's stage
    before: [compaction, clustering, rollback, restore, savepoint]
    candidates: [service-plan, commit, file-system-view, lock]
  - place: between stages
    candidates: [planning, file-system-view]
