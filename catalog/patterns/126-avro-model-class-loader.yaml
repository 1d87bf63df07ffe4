id: HUDI-RCA-126
title: Hudi's own Avro records come from another class loader
category: environment
mechanism: Avro looks up Hudi's generated classes in its own class loader. With the bundle in a child loader, or there twice, it builds a generic record or a twin class, and the cast fails.
signatures:
  - class: ClassCastException
    message: GenericData\$Record cannot be cast to (?:class )?org\.apache\.hudi\.avro\.model\.(?<model>\w{1,80})
    says: Avro did not find Hudi's class `{model}`, and built a generic record in its place.
  - class: ClassCastException
    message: hudi\.avro\.model\.(?<model>\w{1,80}) cannot be cast to (?:class )?org\.apache\.hudi\.avro\.model\.\k<model>\b
    says: Hudi's class `{model}` was loaded twice, by two class loaders.
steps:
  - do: Put exactly one Hudi bundle on the main class path of the driver and executors, by Spark's `jars` folder or `extraClassPath`, in place of `--jars` or `--packages`.
settled: run
sources:
  - https://github.com/apache/hudi/issues/10609
  - https://github.com/apache/hudi/issues/11697
  - https://github.com/apache/hudi/issues/13410
reproduced: [1.0.2]
examples:
  match:
    - |
      java.lang.ClassCastException: org.apache.hudi.avro.model.HoodieDeleteRecordList cannot be cast to org.apache.hudi.avro.model.HoodieDeleteRecordList
    - |
      java.lang.ClassCastException: org.apache.avro.generic.GenericData$Record cannot be cast to org.apache.hudi.avro.model.HoodieCleanerPlan
  miss:
    - |
      java.lang.ClassCastException: java.lang.String cannot be cast to org.apache.spark.sql.Row
        at org.apache.hudi.HoodieSparkUtils.createRdd(HoodieSparkUtils.java)
    - |
      java.lang.ClassCastException: class org.apache.hudi.avro.model.LongWrapper cannot be cast to class org.apache.hudi.avro.model.IntWrapper
