id: HUDI-RCA-106
title: Spark is not set up with Kryo for Hudi
category: input/config
mechanism: Hudi's Spark writer refuses to run without the Kryo serializer. Spark reads that setting, and loads the registrar in `spark.kryo.registrator`, when its context starts, so a setting or a jar that is added later has no effect.
signatures:
  - message: hoodie only support \S{0,60}KryoSerializer
    alone: true
    says: "`spark.serializer` is not Kryo in the running Spark context."
    variant: serializer
  - class: ClassNotFoundException
    message: HoodieSparkKryoRegistrar
    variant: registrar
    says: Hudi's Kryo registrar was not on the class path when Kryo started.
  - class: NotSerializableException
    message: org\.apache\.avro\.generic\.GenericData\$Record|org\.apache\.hudi\.common\.model\.HoodieKey
    rank: candidate
steps:
  - do: Put the bundle on the class path of the driver and every executor at start, with `extraClassPath` or Spark's `jars` folder.
    variants: [registrar]
  - do: Set the serializer when you submit the job. Setting it on a session that already runs has no effect.
    variants: [serializer]
    set: { spark.serializer: org.apache.spark.serializer.KryoSerializer }
settled: run
sources:
  - https://github.com/apache/hudi/issues/10320
  - https://github.com/apache/hudi/issues/9974
  - https://github.com/apache/hudi/issues/12985
reproduced: [0.15.0, 1.2.0]
examples:
  match:
    - |
      org.apache.hudi.exception.HoodieException: hoodie only support org.apache.spark.serializer.KryoSerializer as spark.serializer
    - |
      org.apache.spark.SparkException: Failed to register classes with Kryo
      Caused by: java.lang.ClassNotFoundException: org.apache.spark.HoodieSparkKryoRegistrar
  miss:
    - |
      com.esotericsoftware.kryo.KryoException: Buffer overflow. Available: 0, required: 1
    - |
      java.io.NotSerializableException: org.apache.hudi.common.model.HoodieKey
