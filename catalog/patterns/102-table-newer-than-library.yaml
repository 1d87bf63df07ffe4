id: HUDI-RCA-102
title: The table is newer than this Hudi release
category: environment
mechanism: A newer writer raised the table's version, which it can do even when its own commit fails. Older releases cannot open the table after that.
signatures:
  - message: (?:Unknown (?:table )?versionCode|Unsupported table version code):\s?(?<version>\d{1,3})
    alone: true
    says: The table has version {version}, which this release does not know.
  - class: IllegalArgumentException
    frame: TimelineLayoutVersion\.<init>
    unless: Failed to instantiate Metadata table
    says: The table's timeline has the 1.x layout, which 0.x cannot read.
  - message: Layout Version defined in hoodie properties has higher version
    alone: true
needs: [table-properties]
steps:
  - do: Bring this job up to the release of the newest writer.
  - do: Or downgrade the table from the newer release, with its `downgrade_table` procedure.
    loss: A downgrade rolls back every unfinished write and compacts the table. It deletes the indexes that the older release does not know, such as secondary and expression indexes, and going below table version 6 deletes the whole metadata table.
    precondition: All writers are stopped, no write is pending, and `.hoodie` is copied.
    gate: destructive
    proof: downgrade
  - do: While 0.x jobs remain, give every 1.x writer `hoodie.write.auto.upgrade=false` and `hoodie.write.table.version=6`, so that none upgrades the table.
    otherJob: writers
sources:
  - https://github.com/apache/hudi/issues/8580
  - https://github.com/apache/hudi/issues/7271
  - https://github.com/apache/hudi/issues/4177
  - https://github.com/apache/hudi/issues/11126
reproduced: [0.15.0]
examples:
  match:
    - |
      org.apache.hudi.exception.HoodieException: Unknown versionCode:6
    - |
      java.lang.IllegalArgumentException: Layout Version defined in hoodie properties has higher version (2) than the one passed in config (1)
    - |
      java.lang.IllegalArgumentException
        at org.apache.hudi.common.util.ValidationUtils.checkArgument(ValidationUtils.java)
        at org.apache.hudi.common.table.timeline.versioning.TimelineLayoutVersion.<init>(TimelineLayoutVersion.java)
  miss:
    - |
      java.lang.IllegalArgumentException
        at org.apache.hudi.common.util.ValidationUtils.checkArgument(ValidationUtils.java)
        at org.apache.hudi.common.table.HoodieTableMetaClient.<init>(HoodieTableMetaClient.java)
