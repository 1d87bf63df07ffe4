id: HUDI-RCA-298
title: Hive cannot find the table's root from a folder
category: defect
mechanism: Hive's input format climbs from a partition to the root by the depth in `.hoodie_partition_metadata`. A table that is empty or has no partitions may lack that file, and older releases then climb three levels.
signatures:
  - class: NullPointerException
    frame: \.(?:getTableMetaClientForBasePath\w{0,10}|getNthParent)$
    confidence: medium
steps:
  - do: Put a `hudi-hadoop-mr-bundle` of 0.11.1 or later on Hive's class path. It looks for `.hoodie` at each level.
  - do: See that the catalog's location is the table's path, and that the table has been written to.
settled: source
sources:
  - https://github.com/apache/hudi/issues/2801
  - https://github.com/apache/hudi/pull/5051
  - Hudi's source, HoodieInputFormatUtils
examples:
  match:
    - |
      java.lang.NullPointerException
        at org.apache.hudi.hadoop.utils.HoodieInputFormatUtils.getTableMetaClientForBasePath(HoodieInputFormatUtils.java)
  miss:
    - |
      java.lang.NullPointerException
        at org.apache.hudi.hadoop.utils.HoodieInputFormatUtils.getFileStatus(HoodieInputFormatUtils.java)
