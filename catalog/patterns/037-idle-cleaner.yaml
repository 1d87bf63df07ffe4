id: HUDI-RCA-037
title: The cleaner has nothing to clean
category: not-a-failure
mechanism: The cleaner removes old versions of file groups. A write that opens a new file group leaves no old version, and the cleaner always keeps one more version than its retention needs. By default it records no instant when it finds nothing.
symptoms: [no-cleaning]
needs: [table, writer-config]
steps:
  - do: Change nothing. Append-only data, a raised retention, fresh clustering and a Merge-on-Read table between compactions all look like this.
    counterIntuitive: Shortening retention to make it run is what breaks long queries.
  - do: A stuck compaction or rollback would be the real fault. Follow L4.
    when: pending-instant
  - do: Now and then run a full clean, since an incremental one passes over partitions that get no writes.
ladders: [L7]
settled: source
sources:
  - Apache Hudi's failure catalog (hudi-rca skill)
  - Hudi's source, CleanPlanner
examples:
  miss:
    - |
      java.lang.OutOfMemoryError: Java heap space
        at org.apache.hudi.table.action.clean.CleanPlanActionExecutor.requestClean(CleanPlanActionExecutor.java)
