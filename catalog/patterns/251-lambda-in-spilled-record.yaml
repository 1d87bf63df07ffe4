id: HUDI-RCA-251
title: A spilled record holds a lambda that Kryo cannot read back
category: defect
mechanism: Up to Hudi 0.6.0, a payload that is built without an ordering value holds a lambda in its place. Kryo writes it when a merge spills, and cannot load it again.
signatures:
  - class: KryoException|ClassNotFoundException
    message: OverwriteWithLatestAvroPayload\$\$Lambda
    alone: true
steps:
  - do: Upgrade to Hudi 0.7.0 or later.
  - do: Until then, give the merge so much of the heap that nothing spills.
    set: { hoodie.memory.merge.max.size: higher }
settled: source
sources:
  - https://github.com/apache/hudi/issues/1823
  - Hudi's source, OverwriteWithLatestAvroPayload
examples:
  match:
    - |
      com.esotericsoftware.kryo.KryoException: Unable to find class: org.apache.hudi.common.model.OverwriteWithLatestAvroPayload$$Lambda$46/188376151
  miss:
    - |
      com.esotericsoftware.kryo.KryoException: Unable to find class: com.example.Job$$Lambda$46/188376151
        at org.apache.hudi.HoodieSparkSqlWriter$.write(HoodieSparkSqlWriter.java)
