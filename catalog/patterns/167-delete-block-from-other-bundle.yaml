id: HUDI-RCA-167
title: A delete block was encoded by another kind of bundle
category: defect
mechanism: Older log formats store deletes with Kryo, whose bytes depend on the writer's classes. A reader from another Hudi release, or with other relocated libraries, such as Spark after Flink, cannot decode them.
signatures:
  - message: Serialization trace:[\s\S]{0,600}hudi\.common\.model\.DeleteRecord
  - class: KryoException
    message: unregistered class ID|Unable to find class
    frame: HoodieDeleteBlock\.
needs: [table]
steps:
  - do: Compact the table with the engine and bundle that wrote it. Base files do not depend on Kryo.
  - do: Until then, query the read-optimized view, which lacks the latest changes.
sources:
  - https://github.com/apache/hudi/issues/6621
examples:
  match:
    - |
      com.esotericsoftware.kryo.KryoException: Encountered unregistered class ID: 36
        at org.apache.hudi.common.table.log.block.HoodieDeleteBlock.deserialize(HoodieDeleteBlock.java)
    - |
      com.esotericsoftware.kryo.KryoException: Unable to find class: org.apache.hudi.org.apache.avro.util.Utf8
      Serialization trace:
      orderingVal (org.apache.hudi.common.model.DeleteRecord)
  miss:
    - |
      com.esotericsoftware.kryo.KryoException: Encountered unregistered class ID: 38
        at org.apache.hadoop.hive.ql.exec.Utilities.getBaseWork(Utilities.java)
