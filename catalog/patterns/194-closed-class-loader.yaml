id: HUDI-RCA-194
title: Code outlives its Flink class loader
category: defect
mechanism: Flink closes a job's class loader when the job ends or restarts. A thread or a cached Hadoop configuration that still holds it fails at its next lookup.
signatures:
  - class: IllegalStateException
    message: Trying to access closed classloader
    alone: true
steps:
  - do: When it follows a restart, look for the earlier failure that caused the restart.
  - do: Put the Hudi bundle in Flink's `lib` folder, and leave it out of the job's jar.
  - do: "`classloader.check-leaked-classloader: false` turns the check off. The leak stays, so watch the metaspace."
    gate: decision
settled: source
sources:
  - https://github.com/apache/hudi/issues/7539
  - https://github.com/apache/hudi/issues/8148
  - Flink's source, FlinkUserCodeClassLoaders
examples:
  match:
    - |
      java.lang.IllegalStateException: Trying to access closed classloader. Please check if you store classloaders directly or indirectly in static fields.
        at org.apache.hudi.common.table.HoodieTableMetaClient.<init>(HoodieTableMetaClient.java)
  miss:
    - |
      java.lang.IllegalStateException: Trying to access closed classloader.
        at org.apache.iceberg.hadoop.HadoopTableOperations.refresh(HadoopTableOperations.java)
