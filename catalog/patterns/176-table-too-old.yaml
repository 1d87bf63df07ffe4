id: HUDI-RCA-176
title: The table is too old for this Hudi release to upgrade
category: environment
mechanism: Hudi 1.x upgrades only from table version 6, which 0.14 and 0.15 write.
signatures:
  - message: Hudi 1\.x release only supports table version greater than[^\n]{0,60}Please upgrade
    alone: true
  - message: Please upgrade table from version \w{1,10} to 6 before upgrading to version
    alone: true
steps:
  - do: Write to the table once with Hudi 0.14 or 0.15, and then with 1.x.
    loss: The upgrade rolls back unfinished writes, and older releases can no longer open the table.
    precondition: Every reader and writer can move to the new release, and `.hoodie` is copied.
    gate: decision
    proof: upgrade-in-two-steps
settled: source
reproduced: [1.2.0]
sources:
  - Hudi's source, UpgradeDowngrade
examples:
  match:
    - |
      org.apache.hudi.exception.HoodieUpgradeDowngradeException: Hudi 1.x release only supports table version greater than version 6 or above. Please upgrade table from version 5 to 6
    - |
      org.apache.hudi.exception.HoodieUpgradeDowngradeException: Please upgrade table from version FIVE to 6 before upgrading to version EIGHT.
  miss:
    - |
      org.apache.hudi.exception.HoodieException: Unknown versionCode:8
