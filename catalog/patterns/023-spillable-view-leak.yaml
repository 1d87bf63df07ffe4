id: HUDI-RCA-023
title: A long-lived driver leaks spillable views
category: defect
mechanism: Each map that spills to disk registers a shutdown hook with the JVM. When a file-system view is replaced and its maps are not closed, the hooks keep them in memory, and the driver spends ever more time in garbage collection.
symptoms: [stalled]
needs: [writer-config, driver-log]
questions:
  - "Does a heap dump show `ApplicationShutdownHooks` holding many `BitCaskDiskMap` objects? `jmap -dump:live,format=b,file=heap.hprof PID` takes one, and pauses the JVM while it does."
steps:
  - do: Keep the view in memory, table by table. Only a very large view needs to spill (HUDI-RCA-021).
    set: { hoodie.filesystem.view.type: MEMORY }
  - do: Take a heap dump, and then restart the driver.
  - do: Until you run a release that closes its views, restart on a schedule or give a driver fewer tables.
ladders: [L9]
fixes:
  - { version: 1.0.0, what: a spillable view closes its maps when it is closed }
sources:
  - Apache Hudi's failure catalog (hudi-rca skill)
  - Hudi's source, DiskMap and SpillableMapBasedFileSystemView
examples:
  miss:
    - |
      java.lang.OutOfMemoryError: Java heap space
        at org.apache.hudi.common.util.collection.BitCaskDiskMap.put(BitCaskDiskMap.java)
