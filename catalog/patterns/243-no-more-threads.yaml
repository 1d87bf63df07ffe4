id: HUDI-RCA-243
title: The JVM cannot start another thread
category: environment
mechanism: The process reached its limit of threads, or of native memory for their stacks. The heap is not at fault. A job that gets there slowly leaks threads, as with write clients that are never closed.
signatures:
  - class: OutOfMemoryError
    message: "[Uu]nable to create (?:new )?native thread"
needs: [driver-log]
steps:
  - do: See which name repeats in a thread dump, and close each write client that your code opens.
  - do: When the count is steady, raise the user's or the container's limit of processes.
sources:
  - Hudi's source, BaseHoodieClient
examples:
  match:
    - |
      java.lang.OutOfMemoryError: unable to create new native thread
        at java.lang.Thread.start0(Thread.java)
        at org.apache.hudi.HoodieSparkSqlWriter$.write(HoodieSparkSqlWriter.java)
    - |
      java.lang.OutOfMemoryError: unable to create new native thread
        at org.apache.hudi.client.HoodieTimelineArchiver.archive(HoodieTimelineArchiver.java)
  miss:
    - |
      java.lang.OutOfMemoryError: Java heap space
        at org.apache.hudi.HoodieSparkSqlWriter$.write(HoodieSparkSqlWriter.java)
