id: HUDI-RCA-026
title: The metadata table disagrees with storage
category: defect
mechanism: The metadata table lists other files than storage holds, so reads can be wrong with no error. Known triggers are an index enabled mid-life, speculative tasks and files removed behind Hudi's back.
signatures:
  - message: Validation of (?:latest (?:file slices|base files?)|all file groups|file slices|record index (?:content|count)|column stats|bloom filters)[^\n]{0,300} failed|MDT-based listing|Compare Partitions Failed
    says: The validator found that the metadata table and storage differ.
  - message: Invalid number of file groups for partition:(?<index>\w{1,60})
    alone: true
    says: The metadata table's `{index}` index was enabled but never built in full.
  - message: Metadata (?:record for (?:partition )?\S{0,300}|partition list record) is inconsistent
    alone: true
    says: The metadata table records the removal of files that it never listed.
  - class: HoodieRollbackException
    context: Invalid number of file groups for partition:(?<index>\w{1,60})
    says: The rollback fails only because the metadata table's `{index}` index is incomplete.
  - message: Failed to retrieve (?:files in partition|list of partition)|FileID \S{1,100} of partition path
    rank: candidate
  - class: FileNotFoundException
    message: _\d{14,20}\.(?:parquet|log)
    rank: candidate
  - class: HoodieRollbackException
    context: AsyncCleanerService
    rank: candidate
symptoms: [stale-reads]
needs: [table, writer-config]
steps:
  - do: Copy both timelines before anything else. A repair overwrites the evidence.
  - do: Establish which side is wrong (L5). When that stays unclear, change nothing and escalate.
  - do: When the metadata table is wrong, have it rebuilt through hudi-cli.
    loss: Every index in the metadata table is dropped and must be built again. Files that a failed write left in storage can then be listed as data.
    precondition: All writers are stopped, `.hoodie` is copied, and storage holds exactly the files that the commits name.
    gate: destructive
    proof: rebuild-metadata-table
  - do: When storage holds files of a rolled-back commit, the metadata table is right and a rebuild would do harm. See HUDI-RCA-025.
  - do: Turn speculation off.
    when: speculation
    set: { spark.speculation: false }
  - do: When only one index is affected, turning that index off is enough to go on.
    loss: Hudi deletes an index that is turned off, and building it again takes a scan of the table.
    precondition: No writer looks keys up in that index.
    gate: decision
    proof: column-stats-off
ladders: [L5, L6]
fixes:
  - { version: 0.14.0, what: an index can be enabled on a live table }
  - { version: 1.2.0, what: writes refuse to run with Spark speculation }
sources:
  - https://github.com/apache/hudi/issues/7657
  - https://github.com/apache/hudi/issues/11567
  - https://github.com/apache/hudi/pull/8156
examples:
  match:
    - |
      org.apache.hudi.exception.HoodieValidationException: Validation of latest file slices for partition a failed.
    - |
      java.lang.IllegalArgumentException: Invalid number of file groups for partition:column_stats, found=0, required=1
    - |
      org.apache.hudi.exception.HoodieMetadataException: Metadata record for 2021/10/01 is inconsistent: HoodieMetadataPayload {key=2021/10/01}
    - |
      org.apache.hudi.exception.HoodieValidationException: Compare Partitions Failed! AllPartitionPathsFromFS : [a] and allPartitionPathsMeta : [a, b]
    - |
      org.apache.hudi.exception.HoodieRollbackException: Failed to rollback s3://lake/trips commits 20230112101010101
      Invalid number of file groups for partition:column_stats, found=0, required=1
  miss:
    - |
      org.apache.hudi.exception.HoodieMetadataException: Failed to retrieve files in partition s3://lake/events from metadata
    - |
      java.io.FileNotFoundException: No such file or directory: s3a://lake/t/2cf933ef-fe51-0_87-19419-8663185_20211116163235.parquet
    - |
      org.apache.hudi.exception.HoodieRollbackException: Failed to rollback s3://lake/trips commits 20230112101010101
        at org.apache.hudi.async.AsyncCleanerService.lambda$startService$0(AsyncCleanerService.java)
