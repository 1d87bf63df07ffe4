id: HUDI-RCA-275
title: A filtered query fails on a record index with a composite key
category: defect
mechanism: To skip files, Hudi 0.14 and 0.15 compare each filtered column with the table's one key field. With several key fields there is none to compare with.
signatures:
  - class: NoSuchElementException
    message: None\.get
    frame: RecordLevelIndexSupport\$?\.attributeMatchesRecordKey$
steps:
  - do: Turn data skipping off for the query, or read with Hudi 1.0.1 or later.
    set: { hoodie.enable.data.skipping: false }
settled: source
sources:
  - https://github.com/apache/hudi/issues/12234
  - Hudi's source, RecordLevelIndexSupport
examples:
  match:
    - |
      java.util.NoSuchElementException: None.get
        at org.apache.hudi.RecordLevelIndexSupport.attributeMatchesRecordKey(RecordLevelIndexSupport.java)
  miss:
    - |
      java.util.NoSuchElementException: None.get
        at org.apache.hudi.HoodieFileIndex.listFiles(HoodieFileIndex.java)
