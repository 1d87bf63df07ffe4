id: HUDI-RCA-202
title: Hudi builds a path from an empty string
category: defect
mechanism: A table with no partitions has an empty partition path, and a file slice with only logs has no base file. Some code takes either for a name. A path setting that is empty does the same.
signatures:
  - class: IllegalArgumentException
    message: Can ?not create a Path from an? (?:empty|null) string
    unless: HoodieHiveSyncException|when hive syncing|SyncTool\.
    confidence: medium
needs: [writer-config]
steps:
  - do: See that the table's path, and every path in the config, has a value.
  - do: Otherwise note the first Hudi frame, which shows what built the path, and try the newest release that you can run.
sources:
  - https://github.com/apache/hudi/issues/2294
  - https://github.com/apache/hudi/issues/10458
  - https://github.com/apache/hudi/pull/1126
examples:
  match:
    - |
      java.lang.IllegalArgumentException: Can not create a Path from an empty string
        at org.apache.hudi.table.HoodieCopyOnWriteTable.deleteFilesFunc(HoodieCopyOnWriteTable.java)
  miss:
    - |
      java.lang.IllegalArgumentException: Can not create a Path from an empty string
        at org.apache.spark.sql.catalyst.catalog.CatalogUtils.stringToURI(CatalogUtils.java)
