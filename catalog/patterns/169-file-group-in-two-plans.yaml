id: HUDI-RCA-169
title: Two pending plans claim one file group
category: defect
mechanism: Hudi allows a file group in one pending plan only. Two jobs scheduled at once with no lock, or plans that have long finished look pending again.
signatures:
  - message: File Id[^\n]{0,400} has more than 1 pending (?:compaction|operation)
    alone: true
  - message: Found duplicate file groups pending clustering
    causedBy: Duplicate key
    alone: true
  - class: IllegalStateException
    message: ^Duplicate key
    frame: ClusteringUtils\.getAllFileGroupsInPendingClusteringPlans
  - message: already in pending clustering operation|Duplicate FileGroupId found in pending|FileId MUST NOT have multiple pending compactions
    alone: true
needs: [table]
steps:
  - do: Look up both instants with `hudi-rca table timeline --archived`, to learn which of them is really pending.
  - do: Let only one job schedule table services, or give all of them the same lock.
  - do: When both are pending, have a person take the earlier plan's `.requested` file off the timeline, and let the later plan run.
    counterIntuitive: Below table version 8, cancelling the later of two compaction plans loses the updates that only it covers.
    loss: Below table version 8, the updates in any log file that is named after the cancelled plan can be lost.
    precondition: All writers and services are stopped. The earlier plan has no other file on the timeline or in the archive, and no data or log file has its instant in its name.
    gate: destructive
    proof: cancel-earlier-plan
reproduced: [0.15.0, 1.2.0]
sources:
  - https://github.com/apache/hudi/issues/1780
  - https://github.com/apache/hudi/issues/5916
  - https://github.com/apache/hudi/issues/7057
  - https://github.com/apache/hudi/pull/4118
examples:
  match:
    - |
      java.lang.IllegalStateException: Hudi File Id (HoodieFileGroupId{partitionPath='a', fileId='b'}) has more than 1 pending compactions. Instants: 1, 2
    - |
      java.lang.IllegalStateException: Duplicate key [==>20240101010101000__replacecommit__REQUESTED]
        at org.apache.hudi.common.util.ClusteringUtils.getAllFileGroupsInPendingClusteringPlans(ClusteringUtils.java)
    - |
      java.lang.IllegalArgumentException: Trying to add a FileGroupId which is already in pending clustering operation. FgId :f-0
    - |
      org.apache.hudi.exception.HoodieException: Found duplicate file groups pending clustering. If you're running deltastreamer in continuous mode, consider adding delay using --min-sync-interval-seconds.
  miss:
    - |
      org.apache.hudi.exception.HoodieCompactionException: Could not compact /lake/t
