id: HUDI-RCA-195
title: The JVM has no room left for classes
category: sizing/scale
mechanism: Classes live in the metaspace, apart from the heap. Each restart of a Flink job, and each write of a long-lived driver, can load more that are never freed.
signatures:
  - class: OutOfMemoryError
    message: Metaspace|Compressed class space|PermGen space
    says: The metaspace, where classes live, is full.
needs: [driver-log]
steps:
  - do: Raise the JVM's `-XX:MaxMetaspaceSize`. More heap does not help.
    engines: [spark, hive, trino, kafka-connect]
  - do: Give the TaskManager more room for classes. More heap does not help.
    engines: [flink]
    set: { taskmanager.memory.jvm-metaspace.size: higher }
  - do: When use climbs with each restart, put the Hudi bundle in the engine's `lib` folder, so that it is loaded once.
sources:
  - https://github.com/apache/hudi/issues/8148
  - https://github.com/apache/hudi/issues/3107
examples:
  match:
    - |
      java.lang.OutOfMemoryError: Metaspace
        at org.apache.hudi.common.table.HoodieTableMetaClient.<init>(HoodieTableMetaClient.java)
  miss:
    - |
      java.lang.OutOfMemoryError: Java heap space
        at org.apache.hudi.common.table.HoodieTableMetaClient.<init>(HoodieTableMetaClient.java)
