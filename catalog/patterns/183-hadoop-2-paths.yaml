id: HUDI-RCA-183
title: Hudi sends Hadoop objects that this Hadoop cannot serialize
category: environment
mechanism: Some releases put Hadoop's `Path` or `FileStatus` into Spark tasks when they list files. Those classes are serializable only from Hadoop 3.
signatures:
  - message: (?:^|NotSerializableException:? )org\.apache\.hadoop\.fs\.(?:Path|[\w$]{0,60}FileStatus)\s{1,4}Serialization stack
    alone: true
steps:
  - do: Run on Hadoop 3, or try the newest Hudi release for your Spark.
settled: source
sources:
  - https://github.com/apache/hudi/issues/6819
  - https://github.com/apache/hudi/issues/348
  - Hudi's source, FileSystemBackedTableMetadata
examples:
  match:
    - |
      java.io.NotSerializableException: org.apache.hadoop.fs.Path
      Serialization stack:
        at org.apache.hudi.client.common.HoodieSparkEngineContext.map(HoodieSparkEngineContext.java)
  miss:
    - |
      java.io.NotSerializableException: org.apache.hadoop.fs.Path
      Serialization stack:
        at org.apache.spark.rdd.RDD.map(RDD.java)
