id: HUDI-RCA-035
title: The jars on the class path do not belong together
category: environment
mechanism: A Hudi bundle is compiled for one Spark line and one Scala version, and expects certain Hadoop and Hive classes beside it.
signatures:
  - class: ClassNotFoundException
    message: ^(?:Class )?(?<name>org\.apache\.hadoop\.fs\.(?:s3a|azure|azurebfs|aliyun)\.[\w.]{1,100}|com\.google\.cloud\.hadoop\.[\w.]{1,100})
    variant: connector
    says: "`{name}` is not on the class path."
  - class: UnsupportedClassVersionError
    alone: true
    variant: java
    says: A class was built for a newer Java than this JVM runs.
  - class: NoSuchMethodError|NoSuchFieldError|NoClassDefFoundError|ClassNotFoundException
    message: ^(?:'\S{1,200} )?(?<member>scala[./][\w.$/]{1,200})
    says: "`{member}` is missing, so a jar was built for another Scala version."
  - class: NoSuchMethodError|NoSuchFieldError|AbstractMethodError|IncompatibleClassChangeError|IllegalAccessError|VerifyError|LinkageError
    unless: module [\w.]{1,60} does not export
    says: A class is there, but in another version than its caller was built against.
    alone: true
  - class: NoClassDefFoundError|ClassNotFoundException
    message: ^(?:Class )?(?<name>(?:org[./](?:apache|json|codehaus|datanucleus|eclipse|slf4j|openjdk|joda|rocksdb|xerial|antlr|objenesis|jetbrains|roaringbitmap)|com[./](?:amazon|google|fasterxml|facebook|uber|esotericsoftware|codahale|beust|twitter|lmax|yammer|github[./](?:benmanes|luben|davidmoten))|software[./]amazon|io[./](?:confluent|javalin|netty|prometheus|airlift)|kotlin|javax|parquet|shaded)[\w.$/]{1,300})
    unless: ClassNotFoundException:? (?:org\.apache\.spark\.HoodieSparkKryoRegistrar|\S{0,60}\.Spark[\d_]{1,5}Adapter|hudi\.DefaultSource|org\.apache\.spark\.sql\.hudi\.(?:catalog\.HoodieCatalog|HoodieSparkSessionExtension)\b|org\.apache\.hudi\.DefaultSource)|ClassNotFoundException:\sorg\.apache\.hudi\.(?=[\w.]{1,100}(?:Key[Gg]enerator|Payload|Transformer|Extractor|Strategy)\b)[\s\S]{0,3000}ReflectionUtils\.getClass\(
    says: "`{name}` is not on the class path."
  - class: InvalidClassException
    message: local class incompatible
    says: The driver and the executors load different versions of a class.
  - class: NoClassDefFoundError
    message: Could not initialize class (?<name>org\.apache\.[\w.$]{1,300})
    confidence: medium
    says: "`{name}` failed to initialize earlier in this JVM, as it does beside the wrong version of a library. The first failure has the reason."
  - class: ClassCastException
    message: ^(?:class )?(?:org\.apache\.hudi\.)?(?<name>(?!org\.apache\.hudi\.avro\.model\.|avro\.model\.)[\w.$]{1,200}) cannot be cast to (?:class )?(?:org\.apache\.hudi\.)?\k<name>(?![\w$])
    says: "`{name}` is loaded twice, from two jars or by two class loaders."
  - class: ClassCastException
    message: org\.apache\.hudi\.(?<library>(?:org|com)\.\w{1,40}\.\w{1,40})\.\S{1,200} cannot be cast to (?:class )?\k<library>|^(?:class )?(?<plain>(?:org|com)\.\w{1,40}\.\w{1,40})\.\S{1,200} cannot be cast to (?:class )?org\.apache\.hudi\.\k<plain>
    variant: shading
    says: A bundle's relocated copy of a library meets the plain one, so two kinds of bundle are mixed.
  - class: ClassCastException
    message: ^(?:class )?org\.apache\.hudi\.\S{1,200} cannot be cast to (?:class )?(?:org\.apache\.hudi\.)?(?<library>com\.beust\.jcommander|com\.codahale\.metrics)\.
    variant: shading
    says: Hudi's bundles shade `{library}`, which moves it under `org.apache.hudi`. Here a class that uses the shaded copy meets one that uses the plain copy.
  - class: ClassCastException
    message: cannot assign instance of (?:java\.lang\.invoke\.SerializedLambda|scala\.)
    confidence: medium
    says: An executor cannot rebuild a task, because it lacks a jar that the driver has, or has another version.
  - class: NoClassDefFoundError|ClassCastException
    message: ^[\w/$]{1,300}$|cannot assign instance of|ChildFirst
    rank: candidate
  - message: hbase-default\.xml file seems to be for an(?:d)? old(?:er)? version of HBase
    says: The cluster's HBase and the one inside the bundle read each other's defaults.
    alone: true
  - class: ServiceConfigurationError
    message: (?<name>org\.apache\.[\w.$]{1,200}) (?:not found|not a subtype|could not be instantiated)
    says: A jar registers `{name}`, which cannot be loaded beside the others.
  - message: Multiple sources found for hudi|Multiple factories for identifier 'hudi'
    alone: true
    says: Two Hudi bundles are on the class path.
  - class: IllegalArgumentException
    message: '^For input string: "null"'
    frame: ParquetToSparkSchemaConverter\.<init>
    says: This Spark reads a Parquet option that the bundle does not set, so the bundle was built for an earlier patch release of Spark.
  - message: Scala module \S{1,20} requires Jackson Databind version|Incompatible Jackson version|Unrecognized Hadoop major version number|signer information does not match
    says: A library refuses the version of another that is loaded beside it.
  - class: NoClassDefFoundError
    message: ^(?<name>\w{1,60}/[\w$/]{1,300})
    causedBy: ClassNotFoundException
    rank: fallback
    confidence: medium
    says: "`{name}` is not on the class path."
  - class: ClassCastException
    message: (?:ChildFirst|MutableURL)\w{0,10}ClassLoader[^\n]{0,400}loader 'app'|loader 'app'[^\n]{0,400}ChildFirst\w{0,10}ClassLoader
    context: class (?<library>(?:org|com)\.\w{1,40}\.(?!hudi|flink|spark)\w{1,40})\.\S{1,200} cannot be cast to class \k<library>
    rank: fallback
    confidence: medium
    says: "`{library}` is loaded both from your jar and from the engine."
  - class: NoClassDefFoundError
    message: ^(?<name>(?:org|com|io|scala|software)/[\w$/]{1,300})$
    unless: ^Caused by|HoodieSparkKryoRegistrar|Spark[\d_]{1,5}Adapter
    alone: true
    rank: fallback
    says: "`{name}` is not on the class path."
  - class: ClassNotFoundException
    message: ^(?<name>org\.apache\.(?:spark|flink|hadoop|hive|parquet|avro)\.[\w.$]{1,300})
    context: ClassNotFoundException
    alone: true
    rank: fallback
    says: "`{name}` is not on the class path."
  - message: "Failed to load org\\.apache\\.hudi\\.[\\w.]{1,200}: (?<name>\\w{1,60}/[\\w$/]{1,300})"
    says: "`{name}` is not on the class path."
  - message: return code -101 from org\.apache\.hadoop\.hive\.[\w.]{1,100}\. (?<name>(?:org|com)/[\w$/]{1,300})(?= \(state|$)
    rank: fallback
    says: "`{name}` is not on Hive's class path."
  - class: IllegalArgumentException
    message: ^Unsupported class file major version \d
    variant: java
    says: A class was built for a newer Java than this Spark can read.
  - message: "Failed to find (?:the )?data source: (?<source>hoodie-parquet|hudi)\\b"
    frame: ^org\.apache\.hudi\.
    causedBy: DefaultSource
    variant: services
    confidence: medium
    says: Hudi's classes are running, but Spark finds no jar that registers the data source `{source}`.
questions:
  - "Which Spark, Scala and Hudi bundle does the job run? `spark-submit --version` prints the first two, and the name of the bundle's jar gives all three."
steps:
  - do: Run the Java release that the jar was built for, or build the jar for the cluster's Java. Class file version 52 is Java 8, 55 is Java 11 and 61 is Java 17.
    variants: [java]
  - do: Put the store's Hadoop connector and its SDK on the class path, in the release of the job's Hadoop. For S3 that is `hadoop-aws`.
    variants: [connector]
  - do: When you build one jar of the job and the bundle, merge their `META-INF/services` files, as Maven Shade's `ServicesResourceTransformer` does. Or pass the bundle as a jar of its own.
    variants: [services]
  - do: Take every plain Hudi jar, such as `hudi-utilities_2.12`, off the class path, because only the bundles are shaded. Run HoodieStreamer from `hudi-utilities-bundle` alone, or from `hudi-utilities-slim-bundle` beside the Spark bundle of the same release.
    variants: [shading]
    engines: [spark]
  - do: List the Hudi jars on the class path, and keep exactly one Hudi bundle, the one whose name has your engine's release and Scala version.
  - do: Keep one copy of each jar, with the same Scala suffix. Do not pass the same artifact by both `--packages` and `--jars`.
  - do: On a managed service, prefer its own Hudi switch to jars of your own.
  - do: When {name|the missing class} is Hive's, add Hive 2.3 or later to the class path. When it belongs to a cloud's SDK, add Hudi's bundle for that cloud.
settled: source
sources:
  - https://github.com/apache/hudi/issues/1977
  - https://github.com/apache/hudi/issues/8903
  - https://github.com/apache/hudi/issues/8848
  - https://github.com/apache/hudi/issues/11797
  - https://github.com/apache/hudi/issues/12651
  - https://github.com/apache/hudi/issues/6588
  - https://github.com/apache/hudi/issues/178
  - https://github.com/apache/hudi/issues/8791
  - https://github.com/apache/hudi/issues/5372
  - https://github.com/apache/hudi/issues/6398
  - https://github.com/apache/hudi/issues/19297
  - https://github.com/apache/hudi/issues/8109
  - https://github.com/apache/hudi/issues/8428
  - https://github.com/apache/hudi/issues/3657
  - https://github.com/apache/hudi/issues/10566
  - Hudi's source, SparkAdapterSupport
examples:
  match:
    - |
      java.lang.ClassCastException: class org.apache.hudi.client.utils.OperationConverter cannot be cast to class com.beust.jcommander.IStringConverter
    - |
      java.lang.NoSuchMethodError: 'void org.apache.spark.sql.execution.datasources.PartitionedFile.<init>()'
        at org.apache.hudi.BaseFileOnlyRelation.collectFileSplits(BaseFileOnlyRelation.java)
    - |
      java.lang.NoClassDefFoundError: org/apache/calcite/plan/RelOptRule
        at org.apache.hudi.hive.HoodieHiveSyncClient.<init>(HoodieHiveSyncClient.java)
    - |
      java.lang.ClassCastException: org.apache.hudi.org.apache.avro.Schema$RecordSchema cannot be cast to org.apache.avro.Schema
    - |
      java.lang.ClassCastException: com.uber.hoodie.io.storage.HoodieWrapperFileSystem cannot be cast to com.uber.hoodie.io.storage.HoodieWrapperFileSystem
    - |
      java.lang.RuntimeException: hbase-default.xml file seems to be for an older version of HBase (2.1.0), this version is 2.4.9
        at org.apache.hudi.org.apache.hadoop.hbase.HBaseConfiguration.checkDefaultsVersion(HBaseConfiguration.java)
    - |
      java.util.ServiceConfigurationError: org.apache.spark.sql.sources.DataSourceRegister: Provider org.apache.hudi.Spark32PlusDefaultSource not found
    - |
      java.lang.IllegalArgumentException: For input string: "null"
        at scala.collection.immutable.StringLike.parseBoolean(StringLike.java)
        at org.apache.spark.sql.execution.datasources.parquet.ParquetToSparkSchemaConverter.<init>(ParquetToSparkSchemaConverter.java)
        at org.apache.spark.sql.execution.datasources.parquet.HoodieParquetFileFormatHelper$.buildImplicitSchemaChangeInfo(HoodieParquetFileFormatHelper.java)
    - |
      java.lang.NoClassDefFoundError: net/jpountz/lz4/LZ4Factory
        at org.apache.hudi.HoodieSparkSqlWriter$.write(HoodieSparkSqlWriter.java)
      Caused by: java.lang.ClassNotFoundException: net.jpountz.lz4.LZ4Factory
    - |
      An error occurred while calling o168.save. org/apache/spark/sql/avro/SchemaConverters$
    - |
      java.lang.ClassNotFoundException: org.apache.flink.table.connector.sink.DataStreamSinkProvider
    - |
      Error: Failed to load org.apache.hudi.cli.commands.SparkMain: org/apache/hudi/common/engine/HoodieEngineContext
    - |
      Error: FAILED: Execution Error, return code -101 from org.apache.hadoop.hive.ql.exec.mr.MapRedTask. org/apache/hudi/hadoop/HoodieParquetInputFormat (state=08S01,code=-101)
    - |
      java.lang.IllegalArgumentException: Unsupported class file major version 61
        at org.apache.hudi.HoodieSparkSqlWriter$.write(HoodieSparkSqlWriter.java)
    - |
      java.lang.NoSuchMethodError: scala.Function1.$init$(Lscala/Function1;)V
        at org.apache.hudi.HoodieSparkSqlWriter$.write(HoodieSparkSqlWriter.java)
    - |
      java.io.InvalidClassException: org.apache.hudi.config.HoodieWriteConfig; local class incompatible: stream classdesc serialVersionUID = 0, local class serialVersionUID = 1
    - |
      java.lang.NoClassDefFoundError: Could not initialize class org.apache.hudi.org.apache.hadoop.hbase.io.hfile.HFile
    - |
      java.lang.ClassCastException: cannot assign instance of java.lang.invoke.SerializedLambda to field org.apache.spark.rdd.MapPartitionsRDD.f of type scala.Function3
        at org.apache.hudi.HoodieSparkSqlWriter$.write(HoodieSparkSqlWriter.java)
    - |
      org.apache.spark.sql.AnalysisException: Multiple sources found for hudi (org.apache.hudi.Spark2DefaultSource, org.apache.hudi.Spark3DefaultSource), please specify the fully qualified class name.
    - |
      com.fasterxml.jackson.databind.JsonMappingException: Scala module 2.10.0 requires Jackson Databind version >= 2.10.0 and < 2.11.0
        at org.apache.hudi.HoodieSparkSqlWriter$.write(HoodieSparkSqlWriter.java)
    - |
      java.lang.ClassCastException: class com.codahale.metrics.Timer cannot be cast to class com.codahale.metrics.Metric (com.codahale.metrics.Timer is in unnamed module of loader org.apache.flink.util.ChildFirstClassLoader @1; com.codahale.metrics.Metric is in unnamed module of loader 'app')
        at org.apache.hudi.metrics.HoodieMetrics.createTimer(HoodieMetrics.java)
    - |
      org.apache.spark.SparkClassNotFoundException: [DATA_SOURCE_NOT_FOUND] Failed to find the data source: hoodie-parquet.
        at org.apache.hudi.BaseFileOnlyRelation.toHadoopFsRelation(BaseFileOnlyRelation.java)
    - |
      java.lang.UnsupportedClassVersionError: org/apache/hudi/DefaultSource has been compiled by a more recent version of the Java Runtime (class file version 55.0)
    - |
      java.lang.ClassNotFoundException: Class org.apache.hadoop.fs.s3a.S3AFileSystem not found
        at org.apache.hudi.common.table.HoodieTableMetaClient.<init>(HoodieTableMetaClient.java)
  miss:
    - |
      java.lang.NoClassDefFoundError: org/apache/hadoop/fs/Path
        at org.apache.iceberg.hadoop.HadoopCatalog.initialize(HadoopCatalog.java)
    - |
      ERROR the job failed here
      org.apache.hudi.hive.HiveSyncTool.syncHoodieTable(HiveSyncTool.java:250)
    - |
      INFO HoodieSparkSqlWriter: Commit 20240101010101000 successful!
      java.lang.NoClassDefFoundError: scala/Serializable
        at org.apache.iceberg.spark.SparkCatalog.initialize(SparkCatalog.java)
    - |
      java.util.ServiceConfigurationError: Provider org.apache.spark.sql.delta.sources.DeltaDataSource could not be instantiated
      Caused by: java.lang.NoSuchMethodError: org.apache.spark.internal.Logging.$init$
