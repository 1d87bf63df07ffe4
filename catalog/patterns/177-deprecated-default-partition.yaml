id: HUDI-RCA-177
title: A partition named `default` stops the table's upgrade
category: input/config
mechanism: Before 0.12, rows with no partition value went to `default`, and now they go to `__HIVE_DEFAULT_PARTITION__`. The upgrade stops so that they do not end up in both.
signatures:
  - message: Old deprecated "?\w{1,20}"? partition found in hudi table
    alone: true
steps:
  - do: When `default` is a real value in your data, set `hoodie.skip.default.partition.validation=true`.
    loss: Rows with no partition value then go to another folder than before, so their updates become duplicates.
    precondition: No row in the partition `default` got there for lack of a value.
    gate: decision
  - do: Otherwise have the rows moved with hudi-cli's `repair deprecated partition`.
    loss: The repair rewrites the rows and drops the old partition, so real `default` values move too.
    precondition: All writers are stopped, and every row in that partition lacks a partition value.
    gate: destructive
needs: [table]
sources:
  - Hudi's source, FourToFiveUpgradeHandler
examples:
  match:
    - |
      org.apache.hudi.exception.HoodieException: Old deprecated "default" partition found in hudi table. This needs a migration step before we can upgrade
  miss:
    - |
      org.apache.hudi.exception.HoodieException: Unknown versionCode:5
