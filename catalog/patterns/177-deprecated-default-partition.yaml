id: HUDI-RCA-177
title: A partition named `default` stops the table's upgrade
category: input/config
mechanism: Before 0.12, rows with no partition value went to `default`, and now they go to `__HIVE_DEFAULT_PARTITION__`. The upgrade stops so that they do not end up in both.
signatures:
  - message: Old deprecated "?\w{1,20}"? partition found in hudi table
    alone: true
steps:
  - do: When `default` is a real value in your data, let the upgrade pass over it.
    set: { hoodie.skip.default.partition.validation: true }
    loss: Rows with no partition value then go to another folder than before, so their updates become duplicates.
    precondition: No row in the partition `default` got there for lack of a value.
    gate: decision
    before: 1.0.0
    proof: keep-default-partition
  - do: Otherwise have a person move the rows. With `hoodie.skip.default.partition.validation` on, upsert them with a null partition value, and then drop the folder `default` with the operation `delete_partition`.
    loss: The old partition is dropped, so any row that was not written again is lost, and real `default` values move too.
    precondition: All writers are stopped, and every row in that partition lacks a partition value.
    gate: destructive
    before: 1.0.0
    proof: move-default-partition
needs: [table]
reproduced: [0.15.0]
sources:
  - Hudi's source, FourToFiveUpgradeHandler
examples:
  match:
    - |
      org.apache.hudi.exception.HoodieException: Old deprecated "default" partition found in hudi table. This needs a migration step before we can upgrade
  miss:
    - |
      org.apache.hudi.exception.HoodieException: Unknown versionCode:5
