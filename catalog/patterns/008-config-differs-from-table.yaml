id: HUDI-RCA-008
title: The writer's config contradicts the table's
category: input/config
mechanism: Keys, partitioning, key generator and table type are fixed by the first write. Hudi rejects some later changes, and lets others through to cause duplicates and deletes that do nothing.
signatures:
  - class: HoodieException
    message: 'Config conflict ?\(key[^)]{1,60}\):\s{0,10}(?:(?<setting>[\w.]{1,100}):?\s{1,20}(?<writer>\S{1,200})\s{1,20}(?<table>\S{1,200}))?'
    alone: true
    says: "{setting} is `{writer}` in the writer and `{table}` in the table."
  - class: HoodieException
    message: hoodie table with name (?<name>\S{1,200}) already exists? at
    alone: true
    says: The table at this path is named `{name}`, and the writer gives another name.
  - message: Compaction is not supported on a CopyOnWrite table
    alone: true
    says: The writer is set up for Merge-on-Read or for compaction, and the table is Copy-on-Write.
  - message: (?<setting>hoodie\.[\w.]{1,100}) already disabled for the table
    alone: true
    says: The table was created with `{setting}` off, which is for good.
  - message: "Table config: (?<setting>\\S{1,100}) in the create table is: (?<writer>[^\\n]{0,200}?), is not the same with the value in hoodie\\.properties"
    alone: true
    says: CREATE TABLE gives `{setting}` as `{writer}`, and the table at that location has another value.
  - message: Can only compact table of type|Must compaction on a Merge On Read table|Cannot show compaction on a Non Merge On Read
    says: The job compacts, and the table is Copy-on-Write.
symptoms: [duplicates]
needs: [writer-config, table-properties]
steps:
  - do: Set {setting|the writer} back to what `.hoodie/hoodie.properties` says. `hudi-rca config check` lists every difference.
  - do: When the change is wanted, bulk_insert the data into a new table. Editing `hoodie.properties` migrates nothing.
    gate: decision
  - do: When an upgrade changed how keys are encoded, go back to the earlier release or rewrite the table.
    variants: [key-encoding]
    loss: Rows whose keys were written in the other encoding are not found, so their updates become duplicates.
    precondition: No write has run on the new release yet. Otherwise only a rewrite is safe.
    gate: decision
    proof: keep-key-encoding
repro: changed-config
sources:
  - https://github.com/apache/hudi/pull/17834
  - https://github.com/apache/hudi/issues/10508
  - https://github.com/apache/hudi/issues/10587
  - https://github.com/apache/hudi/issues/9307
  - Hudi's source, HoodieTableMetaClient and HoodieCompactor
reproduced: [0.15.0, 1.2.0]
examples:
  match:
    - |
      org.apache.hudi.exception.HoodieException: Config conflict(key	current value	existing value):
      RecordKey:	id	trip_id
    - |
      org.apache.hudi.exception.HoodieException: hoodie.populate.meta.fields already disabled for the table. Can't be re-enabled back
    - |
      org.apache.hudi.exception.HoodieException: hoodie table with name trips already exists at s3://lake/trips, can not append data to the table with another name orders.
    - |
      org.apache.hudi.exception.HoodieNotSupportedException: Compaction is not supported on a CopyOnWrite table
    - |
      java.lang.AssertionError: assertion failed: Table config: primaryKey in the create table is: id, is not the same with the value in hoodie.properties, which is:  trip_id.
    - |
      java.lang.IllegalArgumentException: Can only compact table of type MERGE_ON_READ and not COPY_ON_WRITE
        at org.apache.hudi.table.action.compact.ScheduleCompactionActionExecutor.execute(ScheduleCompactionActionExecutor.java)
  miss:
    - |
      org.apache.hudi.exception.HoodieException: Config file not readable
