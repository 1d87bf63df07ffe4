id: HUDI-RCA-205
title: A consistency check waits for files that never appear
category: input/config
mechanism: Hudi's consistency guard and EMRFS's consistent view date from when S3 listings lagged. The guard also waits for files that a failed task announced and never wrote.
signatures:
  - message: Consistency check failed to ensure all files
    causedBy: Timeout
    alone: true
    variant: guard
  - class: ConsistencyException
    context: emr\.hadoop\.fs
    variant: emrfs
steps:
  - do: On S3, which is strongly consistent now, turn the consistency guard off.
    variants: [guard]
    set: { hoodie.consistency.check.enabled: false }
  - do: Turn EMRFS's consistent view off on every cluster that uses the bucket. S3 is strongly consistent now.
    variants: [emrfs]
  - do: Look in the driver's log for the task failures that came first, such as throttling.
settled: source
sources:
  - https://github.com/apache/hudi/issues/1764
  - https://github.com/apache/hudi/issues/6686
  - https://github.com/apache/hudi/issues/1867
  - Hudi's source, HoodieTable.waitForAllFiles
examples:
  match:
    - |
      org.apache.hudi.exception.HoodieIOException: Consistency check failed to ensure all files APPEAR
    - |
      com.amazon.ws.emr.hadoop.fs.consistency.exception.ConsistencyException: 1 items inconsistent (no s3 object for associated metadata item).
        at org.apache.hudi.common.table.HoodieTableMetaClient.<init>(HoodieTableMetaClient.java)
  miss:
    - |
      org.apache.hudi.exception.HoodieCommitException: Failed to complete commit 20240101010101000 due to finalize errors.
