id: HUDI-RCA-142
title: No Hudi bundle for this engine is loaded
category: environment
mechanism: An engine finds Hudi, and Hudi its adapter for the Spark release, only in a bundle that was on the class path at start and was built for that release.
generic: true
signatures:
  - message: "Failed to find (?:the )?data source: (?:org\\.apache\\.)?hudi\\b"
    causedBy: DefaultSource
    says: Spark has no Hudi bundle on its class path.
    unless: ^org\.apache\.hudi\.[\w.$]{1,200}\(\)
  - class: ClassNotFoundException
    message: ^(?:org\.apache\.)?hudi\.DefaultSource
    says: Spark has no Hudi bundle on its class path.
    unless: ^org\.apache\.hudi\.[\w.$]{1,200}\(\)
  - class: ClassNotFoundException
    message: org\.apache\.spark\.sql\.adapter\.(?<adapter>Spark[\d_]{1,5}Adapter)
    says: The bundle has no `{adapter}`, so it was built for another Spark release.
  - message: Could not find any factory for identifier 'hudi'|Unable to create input format org\.apache\.hudi\.
    variant: other-engine
    says: The engine has no Hudi bundle on its class path.
  - message: "Cannot find catalog plugin class for catalog '[^']{1,100}': \\S{0,60}HoodieCatalog"
    causedBy: ClassNotFound
    says: Spark has no bundle with Hudi's catalog on its class path.
  - class: ClassNotFoundException
    message: ^org\.apache\.spark\.sql\.hudi\.(?:catalog\.HoodieCatalog|HoodieSparkSessionExtension)\b
    says: Spark has no bundle with Hudi's SQL support on its class path.
  - class: SemanticException
    message: Cannot find class 'org\.apache\.hudi\.hadoop\.
    variant: other-engine
    says: Hive has no Hudi bundle on its class path.
steps:
  - do: Put that engine's own Hudi bundle in its `lib` or plugin folder on every node, and restart it.
    variants: [other-engine]
  - do: Start Spark with the bundle that names its release and Scala version, such as `hudi-spark3.5-bundle_2.12`. On Glue, pass `--datalake-formats hudi`.
  - do: In a notebook, restart the session, because a running one cannot load the bundle.
  - do: When the bundle is packed into your own jar, see that the jar kept Hudi's `META-INF/services` files.
settled: source
sources:
  - https://github.com/apache/hudi/issues/2997
  - https://github.com/apache/hudi/issues/10838
  - https://github.com/apache/hudi/issues/3069
  - https://github.com/apache/hudi/issues/9780
  - https://github.com/apache/hudi/issues/11492
  - https://github.com/apache/hudi/issues/8447
  - Hudi's source, SparkAdapterSupport
examples:
  match:
    - |
      java.lang.ClassNotFoundException: Failed to find data source: hudi. Please find packages at http://spark.apache.org/third-party-projects.html
    - |
      error: "Unable to create input format org.apache.hudi.hadoop.HoodieParquetInputFormat"
    - |
      org.apache.spark.SparkException: Cannot find catalog plugin class for catalog 'spark_catalog': org.apache.spark.sql.hudi.catalog.HoodieCatalog
    - |
      org.apache.hadoop.hive.ql.parse.SemanticException: Cannot find class 'org.apache.hudi.hadoop.HoodieParquetInputFormat'
    - |
      java.lang.ClassNotFoundException: hudi.DefaultSource
    - |
      java.lang.ClassNotFoundException: org.apache.spark.sql.adapter.Spark2Adapter
    - |
      java.lang.ClassNotFoundException: org.apache.spark.sql.hudi.HoodieSparkSessionExtension
  miss:
    - |
      java.lang.ClassNotFoundException: Failed to find data source: delta. Please find packages
    - |
      java.lang.ClassNotFoundException: Failed to find data source: hoodie-parquet.
        at org.apache.hudi.BaseFileOnlyRelation.toHadoopFsRelation(BaseFileOnlyRelation.java)
    - |
      java.lang.ClassNotFoundException: Failed to find data source: hudi.
        at org.apache.hudi.utilities.sources.HoodieIncrSource.fetchNextBatch(HoodieIncrSource.java)
