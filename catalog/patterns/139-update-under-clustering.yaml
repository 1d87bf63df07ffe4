id: HUDI-RCA-139
title: An update reached a file group that waits for clustering
category: input/config
mechanism: A pending clustering plan reserves its file groups. By default, writes that would change them are rejected until the plan has run.
signatures:
  - message: Not allowed to update the clustering file group (?<group>[^\n]{1,300}?)\. For pending
    alone: true
    says: The write updates `{group}`, which a pending clustering plan holds.
  - class: HoodieClusteringUpdateException
needs: [table, writer-config]
steps:
  - do: Run the pending clustering to its end, and then the write again.
    proof: run-clustering-first
  - do: For later plans, keep clustering away from the newest partitions, which still get updates. The plan that is pending stays as it is.
    set:
      hoodie.clustering.plan.partition.filter.mode: RECENT_DAYS
      hoodie.clustering.plan.strategy.daybased.skipfromlatest.partitions: the number of partitions that still get updates
    proof: skip-newest-partitions
  - do: Or let an update cancel the pending plan. Both settings are needed.
    engines: [spark]
    set:
      hoodie.clustering.updates.strategy: org.apache.hudi.client.clustering.update.strategy.SparkAllowUpdateStrategy
      hoodie.clustering.rollback.pending.replacecommit.on.conflict: true
    loss: With the first setting alone, or when the clustering is already running, an update commits and is lost when the clustering completes.
    precondition: No other job or thread runs clustering while the writer does.
    gate: decision
    proof: update-cancels-clustering
sources:
  - Hudi's source, SparkRejectUpdateStrategy
reproduced: [0.15.0, 1.2.0]
examples:
  match:
    - |
      org.apache.hudi.exception.HoodieClusteringUpdateException: Not allowed to update the clustering file group HoodieFileGroupId{partitionPath='a', fileId='b'}. For pending clustering operations, we are not going to support update for now.
  miss:
    - |
      org.apache.hudi.exception.HoodieClusteringException: Clustering failed to write to files:b963cc2e-0
