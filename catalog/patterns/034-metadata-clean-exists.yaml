id: HUDI-RCA-034
title: The metadata table's clean collides with an earlier attempt
category: defect
mechanism: The cleaner tries to create a requested instant that is already on the metadata table's timeline. It reads as an I/O error, but is left-over state.
signatures:
  - class: HoodieIOException|FileAlreadyExistsException
    message: \.hoodie/metadata/\.hoodie/(?:timeline/)?(?<instant>\d{14,20})\.clean\.requested
    causedBy: AlreadyExists
    says: The clean {instant} already exists in the metadata table.
needs: [table]
steps:
  - do: Confirm that the metadata table's timeline has {instant|the instant in the message} as a pending clean.
  - do: Clean less often for two commits, and then go back.
    since: 1.2.0
    set: { hoodie.clean.trigger.max.commits: higher }
    counterIntuitive: The next attempt then gets another instant time, and no state needs repair.
  - do: On a current release, report it as a regression.
  - do: As a last resort, have the metadata table rebuilt.
    loss: Every index in the metadata table is dropped and must be built again. Files that a failed write left in storage can then be listed as data.
    precondition: All writers are stopped, `.hoodie` is copied, and storage holds exactly the files that the commits name.
    gate: destructive
    proof: rebuild-metadata-table
sources:
  - Apache Hudi's failure catalog (hudi-rca skill)
examples:
  match:
    - |
      org.apache.hudi.exception.HoodieIOException: Failed to create file /t/.hoodie/metadata/.hoodie/20240101010101000002.clean.requested
  miss:
    - |
      org.apache.hudi.exception.HoodieIOException: Failed to create file /t/.hoodie/20240101010101000.clean.requested
