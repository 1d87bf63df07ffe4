id: HUDI-RCA-021
title: A partition is too large to list or serve
category: sizing/scale
mechanism: The timeline server answers with a partition's whole view as one JSON string, which cannot pass 2 GB, and a Merge-on-Read rollback lists every file in the partition. In a table without partitions, that is the whole table.
signatures:
  - class: OutOfMemoryError
    context: while servicing http-request|(?:io\.javalin|timeline\.service)\.[\w.$]{1,200}\(
    says: The driver's timeline server ran out of memory while it built an answer.
    unless: OutOfMemoryError:\s(?:Metaspace|Compressed class|Direct|Cannot reserve|[Uu]nable to create)
symptoms: [stalled]
needs: [table, driver-log]
steps:
  - do: Let a rollback in progress finish.
    counterIntuitive: Each restart abandons it and plans a larger one.
  - do: Keep compaction on, even when it conflicts with writes.
    when: merge-on-read
    counterIntuitive: Without it log files pile up, and every listing and rollback slows further.
  - do: Move this table's view off the heap.
    set:
      hoodie.filesystem.view.type: SPILLABLE_DISK
      hoodie.filesystem.view.spillable.mem: 1073741824
      hoodie.common.spillable.diskmap.type: ROCKS_DB
  - do: Give marker requests more threads.
    set: { hoodie.markers.timeline_server_based.batch.num_threads: higher }
  - do: Let one compaction round take most of the file groups.
    when: merge-on-read
    set: { hoodie.compaction.target.io: several times its value }
  - do: Only then add driver heap, which does not lift the 2 GB limit. The lasting cure is smaller partitions.
ladders: [L9]
sources:
  - https://github.com/apache/hudi/issues/8902
  - https://github.com/apache/hudi/issues/10075
  - https://github.com/apache/hudi/issues/8199
examples:
  match:
    - |
      ERROR Javalin: Exception occurred while servicing http-request
      java.lang.OutOfMemoryError: Requested array size exceeds VM limit
        at org.apache.hudi.timeline.service.RequestHandler.writeValueAsString(RequestHandler.java)
  miss:
    - |
      INFO Javalin: Listening on http://localhost:43871/
      java.lang.OutOfMemoryError: Java heap space
        at org.apache.hudi.io.HoodieMergeHandle.write(HoodieMergeHandle.java)
    - |
      java.lang.OutOfMemoryError: Requested array size exceeds VM limit
        at org.apache.hudi.client.BaseHoodieWriteClient.commit(BaseHoodieWriteClient.java)
