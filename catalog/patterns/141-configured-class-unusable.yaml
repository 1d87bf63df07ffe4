id: HUDI-RCA-141
title: A class that the config names cannot be loaded
category: input/config
mechanism: Hudi loads payloads, key generators, transformers and providers by name. The name is misspelled, its jar did not reach this JVM, or the class lacks the constructor that Hudi calls.
signatures:
  - class: ClassNotFoundException
    message: ^(?<name>[\w.$]{1,300})
    frame: hudi\.common\.util\.ReflectionUtils
    unless: ClassNotFoundException:? (?:org\.apache\.|com\.(?:amazon|google|fasterxml|facebook|uber|esotericsoftware|codahale)|software\.amazon|io\.(?:confluent|javalin|netty)|scala\.|javax\.)|NoClassDefFoundError|ClassNotFoundException:\s\S{1,200}\.Driver\b
    says: "`{name}` is not on the class path."
  - class: ClassNotFoundException
    message: ^(?<name>org\.apache\.hudi\.[\w.]{1,100}(?:Key[Gg]enerator|Payload|Transformer|Extractor|Strategy)\b)
    frame: hudi\.common\.util\.ReflectionUtils\.getClass
    says: This bundle has no `{name}`. Such classes have moved between packages and releases.
  - class: NoSuchMethodException
    message: ^(?<name>[\w.$]{1,300})\.<init>
    variant: constructor
    says: "`{name}` has no constructor of the form that Hudi calls."
    context: ^java\.lang\.Class\.\w{1,30}\(\)\norg\.apache\.hudi\.|NoSuchMethodException:\sorg\.apache\.hudi\.
  - message: Could not load (?:key generator|schema provider|source|meta sync|date time parser) class (?<name>[\w.$]{1,300})
    causedBy: InstantiationException|Unable to (?:load|instantiate) class|InvocationTargetException:? ?$
    rank: fallback
    confidence: medium
    says: "`{name}` could not be loaded or built."
  - class: HoodieException
    message: ^Unable to load class
    frame: ReflectionUtils\.getClass
    rank: fallback
    confidence: medium
    says: A class is not on the class path. Its name is in the `Caused by` that is cut off.
  - message: ^(?<name>[\w.$]{1,300}) is not a subclass of \S{0,60}(?:Hoodie\w{1,40}|Callback)
    says: "`{name}` is not of the kind that its setting takes."
  - message: No valid merger implementation set for
    says: The table's merge strategy needs a merger class that this job does not name.
needs: [writer-config, table-properties]
steps:
  - do: Check the spelling of {name|the class's name} in the writer's config and in `hoodie.properties`.
  - do: See that its jar reaches the driver and the executors, and each job that reads or compacts the table.
  - do: Use a version of the class that was written for this Hudi release.
    variants: [constructor]
sources:
  - https://github.com/apache/hudi/issues/12301
  - https://github.com/apache/hudi/issues/3217
  - https://github.com/apache/hudi/issues/1835
  - https://github.com/apache/hudi/issues/7388
reproduced: [0.15.0, 1.1.1, 1.2.0]
examples:
  match:
    - |
      java.lang.ClassNotFoundException: com.example.TripPayload
        at org.apache.hudi.common.util.ReflectionUtils.getClass(ReflectionUtils.java)
    - |
      java.lang.ClassNotFoundException: org.apache.hudi.hive.NonpartitionedKeyGenerator
        at org.apache.hudi.common.util.ReflectionUtils.getClass(ReflectionUtils.java)
    - |
      java.io.IOException: Could not load schema provider class org.apache.hudi.utilities.schema.SchemaProvider
    - |
      org.apache.hudi.exception.HoodieIndexException: com.example.MyIndex is not a subclass of HoodieIndex
    - |
      java.lang.NoSuchMethodException: org.apache.hudi.utilities.schema.converter.ProtoSchemaToAvroSchemaConverter.<init>()
        at org.apache.hudi.common.util.ReflectionUtils.loadClass(ReflectionUtils.java)
    - |
      org.apache.hudi.exception.HoodieException: Unable to load class
        at org.apache.hudi.common.util.ReflectionUtils.getClass(ReflectionUtils.java)
    - |
      java.lang.IllegalArgumentException: No valid merger implementation set for `hoodie.write.record.merge.custom.implementation.classes`
        at org.apache.hudi.HoodieSparkSqlWriter$.write(HoodieSparkSqlWriter.java)
    - |
      java.lang.NoSuchMethodException: com.example.TripPayload.<init>(org.apache.avro.generic.GenericRecord, java.lang.Comparable)
        at java.lang.Class.getConstructor(Class.java)
        at org.apache.hudi.common.util.ReflectionUtils.loadClass(ReflectionUtils.java)
  miss:
    - |
      java.lang.ClassNotFoundException: org.apache.calcite.plan.RelOptRule
        at org.apache.hudi.common.util.ReflectionUtils.loadClass(ReflectionUtils.java)
    - |
      java.lang.NoSuchMethodException: com.example.Trip.<init>()
        at org.apache.avro.specific.SpecificData.newInstance(SpecificData.java)
        at org.apache.hudi.HoodieSparkSqlWriter$.write(HoodieSparkSqlWriter.java)
