id: HUDI-RCA-230
title: A partition cannot be dropped under a pending plan
category: input/config
mechanism: A compaction or clustering plan names files of the partition. Were it to run after the drop, it would bring their rows back, so Hudi refuses.
signatures:
  - message: no pending table service actions
    alone: true
steps:
  - do: Run the plans that the message lists to completion, and drop the partition afterwards.
settled: source
sources:
  - Hudi's source, DeletePartitionUtils
examples:
  match:
    - |
      org.apache.hudi.exception.HoodieDeletePartitionException: Failed to drop partitions. Please ensure that there are no pending table service actions (clustering/compaction) for the partitions to be deleted: [2024]
  miss:
    - |
      org.apache.hudi.exception.HoodieException: Failed to drop partitions from metadata
