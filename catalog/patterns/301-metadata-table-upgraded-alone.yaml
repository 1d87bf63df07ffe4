id: HUDI-RCA-301
title: A newer release upgraded the metadata table, and not the table itself
category: environment
mechanism: Hudi 1.x upgrades the metadata table first. When it then refuses the table, or 1.0 is only told not to upgrade, the table keeps its version and the old release cannot open the metadata table.
signatures:
  - class: IllegalArgumentException
    frame: TimelineLayoutVersion\.<init>
    context: Failed to instantiate Metadata table
    says: The metadata table has the timeline layout of 1.x, which 0.x cannot read.
needs: [table]
steps:
  - do: Stop the job of the newer release, and run `hudi-rca upgrade TABLE --to RELEASE` to see why its upgrade did not finish.
  - do: To stay at the old version, write once with the old release and `hoodie.metadata.enable=false`, and then switch it on again.
    otherJob: writers
    loss: That write deletes the metadata table with its indexes. Rows stay, but building it again takes a scan of the table.
    precondition: No other writer is running, and the writer does not look its keys up in the record index.
    gate: decision
    proof: drop-upgraded-metadata-table
sources:
  - Hudi's source, UpgradeDowngrade
reproduced: [0.15.0]
examples:
  match:
    - |
      org.apache.hudi.exception.HoodieException: Failed to instantiate Metadata table
      Caused by: java.lang.IllegalArgumentException
        at org.apache.hudi.common.util.ValidationUtils.checkArgument(ValidationUtils.java)
        at org.apache.hudi.common.table.timeline.versioning.TimelineLayoutVersion.<init>(TimelineLayoutVersion.java)
  miss:
    - |
      java.lang.IllegalArgumentException
        at org.apache.hudi.common.table.timeline.versioning.TimelineLayoutVersion.<init>(TimelineLayoutVersion.java)
