id: HUDI-RCA-022
title: A huge clustering plan wedges the table
category: sizing/scale
mechanism: Hudi limits the number of groups in a clustering plan and the bytes in each, but not the number of files. After a long gap one plan can hold a vast number of small files, and every refresh of the timeline decodes that plan again.
signatures:
  - class: OutOfMemoryError
    frame: ClusteringUtils\.(?:get\w{0,30}(?:Plan|ReplaceMetadata)|isClusteringInstant)
    confidence: medium
    says: The heap ran out while a clustering plan was being decoded.
    unless: OutOfMemoryError:\s(?:Metaspace|Compressed class|Direct|Cannot reserve|[Uu]nable to create)
symptoms: [stalled]
needs: [table]
steps:
  - do: Find the pending clustering plan with `hudi-rca table timeline`, and look at the size of its `requested` file.
  - do: Take heap dumps of the driver and an executor before any restart.
    counterIntuitive: A restart loses the evidence and leaves the plan in place.
  - do: Stop scheduling clustering, and let ingestion and the metadata table's compaction catch up. The plan that exists stays pending until a job with enough memory has run it.
    set: { hoodie.clustering.inline: false, hoodie.clustering.async.enabled: false }
    counterIntuitive: Throttling does not help, because the cost is in reading the plan that exists.
  - do: Turn it on again with smaller rounds, often enough to keep ahead of new partitions.
    set: { hoodie.clustering.plan.strategy.max.num.groups: lower }
ladders: [L9]
sources:
  - Apache Hudi's failure catalog (hudi-rca skill)
examples:
  match:
    - |
      java.lang.OutOfMemoryError: GC overhead limit exceeded
        at org.apache.hudi.common.util.ClusteringUtils.getClusteringPlan(ClusteringUtils.java)
  miss:
    - |
      java.lang.OutOfMemoryError: GC overhead limit exceeded
        at org.apache.hudi.common.util.collection.ExternalSpillableMap.put(ExternalSpillableMap.java)
