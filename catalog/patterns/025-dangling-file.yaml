id: HUDI-RCA-025
title: The index or a plan points at a file that the table does not track
category: defect
mechanism: Work was sent to a file group that no completed commit holds, and the trace alone does not show why. Often it is a known class of Hudi defect, and no mistake of yours, in which a rollback leaves some files of a failed commit behind. Committed data is intact in that case; the failed batch was never committed and must be ingested again. An index that is kept outside the table's files, in Flink's state, in memory or in HBase, does the same when it remembers a write that never committed.
signatures:
  - class: NoSuchElementException
    message: FileID (?<file>\S{1,100}) (?:of )?partition path (?<partition>\S{0,300}) ?does not exist
    alone: true
    confidence: medium
    says: An update was routed to file group `{file}`, which has no committed base file.
  - class: NoSuchElementException
    message: No value present in Option
    frame: MergeHandle\.<init>
    confidence: medium
    says: An update was routed to a file group that has no committed base file.
  - class: FileNotFoundException
    message: (?<![\w-])(?<file>[\w-]{1,80}_\d{1,9}-\d{1,9}-\d{1,12}_\d{14,20}\.parquet|\.[\w-]{1,80}_\d{14,20}\.log\.\d{1,6})
    context: (?:Compactor|CompactionActionExecutor)\.[\w$]{1,80}\(|HoodieCompactionException
    unless: \.hoodie/metadata/
    variant: compaction
    confidence: medium
    says: The compaction plan names `{file}`, which is not in storage.
needs: [table, writer-config]
questions:
  - "Is the metadata table on, and how many commits ago did this begin? `hudi-rca table health TABLE --verbose` shows the first, and `hudi-rca table find TABLE FILE` gives the file's history."
steps:
  - do: Rule out a stale listing first (HUDI-RCA-026), which is likelier and can be undone.
    when: metadata-table
  - do: See with `hudi-rca table timeline` whether the write before this one completed. If it did not, and nothing rolled it back, no rollback is at fault. Find out why it did not commit.
  - do: Describe the table's state with `hudi-rca table health`.
    when: unchecked
  - do: Turn the incremental sync of the timeline off. On its own it can make plans that name the wrong files.
    set: { hoodie.filesystem.view.incr.timeline.sync.enable: false }
  - do: Hand the repair to a person, whether by removal or by restore. When the metadata table lists a file that is removed, queries fail until it is rebuilt.
    loss: A removal loses the rows that only the removed file holds. A restore deletes the rows of every later commit.
    precondition: The writers are stopped, two independent checks agree on what is untracked, and a copy is kept.
    gate: destructive
    proof: remove-dangling-file
settled: source
explainOnly: true
sources:
  - https://github.com/apache/hudi/issues/11202
  - https://github.com/apache/hudi/issues/2020
  - https://github.com/apache/hudi/issues/9190
  - https://github.com/apache/hudi/issues/4583
  - https://github.com/apache/hudi/issues/2558
  - Hudi's source, HoodieMergeHandle
examples:
  match:
    - |
      java.util.NoSuchElementException: FileID 1b88b26f-0 of partition path  does not exist.
        at org.apache.hudi.io.HoodieAbstractMergeHandle.getLatestBaseFile(HoodieAbstractMergeHandle.java)
    - |
      java.util.NoSuchElementException: No value present in Option
        at org.apache.hudi.io.HoodieMergeHandle.<init>(HoodieMergeHandle.java)
    - |
      java.io.FileNotFoundException: No such file or directory: s3a://lake/t/2cf933ef-fe51-0_87-19419-8663185_20211116163235.parquet
        at org.apache.hudi.table.action.compact.HoodieCompactor.compact(HoodieCompactor.java)
  miss:
    - |
      java.util.NoSuchElementException: No value present in Option
        at org.apache.hudi.common.util.Option.get(Option.java)
        at org.apache.hudi.hive.HiveSyncTool.syncSchema(HiveSyncTool.java)
