# The jars that the index is read from. `npm run code-index -- RELEASE ARTIFACT...` adds a release.

# For each release of Hudi, the Spark lines that it has a bundle for, and the artifacts of org.apache.hudi to read.
# Where two artifacts hold a class, the first counts. A class in none of them is unknown for that release.
hudi:
  0.7.0:
    spark: ["2.4", "3.0"]
    jars: [hudi-spark-bundle_2.11]
  0.8.0:
    spark: ["2.4", "3.0"]
    jars: [hudi-spark-bundle_2.11]
  0.9.0:
    spark: ["2.4", "3.0"]
    jars: [hudi-spark3-bundle_2.12]
  0.10.0:
    spark: ["2.4", "3.0", "3.1"]
    jars: [hudi-spark3-bundle_2.12]
  0.10.1:
    spark: ["2.4", "3.0", "3.1"]
    jars: [hudi-spark-bundle_2.11, hudi-flink-bundle_2.11]
  0.11.0:
    spark: ["2.4", "3.1", "3.2"]
    jars: [hudi-common, hudi-client-common, hudi-spark-client]
  0.11.1:
    spark: ["2.4", "3.1", "3.2"]
    jars: [hudi-spark-bundle_2.11, hudi-flink1.14-bundle_2.12]
  0.12.0:
    spark: ["2.4", "3.1", "3.2", "3.3"]
    jars: [hudi-spark3.1-bundle_2.12]
  0.12.1:
    spark: ["2.4", "3.1", "3.2", "3.3"]
    jars: [hudi-common, hudi-client-common]
  0.12.2:
    spark: ["2.4", "3.1", "3.2", "3.3"]
    jars: [hudi-spark3.3-bundle_2.12]
  0.12.3:
    spark: ["2.4", "3.1", "3.2", "3.3"]
    jars: [hudi-common, hudi-client-common]
  0.13.0:
    spark: ["2.4", "3.1", "3.2", "3.3"]
    jars: [hudi-common, hudi-client-common]
  0.13.1:
    spark: ["2.4", "3.1", "3.2", "3.3"]
    jars: [hudi-common, hudi-client-common, hudi-spark-client, hudi-flink1.16-bundle]
  0.14.0:
    spark: ["2.4", "3.0", "3.1", "3.2", "3.3", "3.4"]
    jars: [hudi-spark3.4-bundle_2.12, hudi-utilities_2.12, hudi-flink1.17-bundle]
  0.14.1:
    spark: ["2.4", "3.0", "3.1", "3.2", "3.3", "3.4"]
    jars: [hudi-common, hudi-client-common, hudi-spark-client]
  0.15.0:
    spark: ["2.4", "3.0", "3.1", "3.2", "3.3", "3.4", "3.5"]
    jars: [hudi-spark3.5-bundle_2.12]
  1.0.0:
    spark: ["3.3", "3.4", "3.5"]
    jars: [hudi-common, hudi-client-common]
  1.0.1:
    spark: ["3.3", "3.4", "3.5"]
    jars: [hudi-spark3.5-bundle_2.12]
  1.0.2:
    spark: ["3.3", "3.4", "3.5"]
    jars: [hudi-spark3.5-bundle_2.12]
  1.1.1:
    spark: ["3.3", "3.4", "3.5", "4.0"]
    jars: [hudi-spark3.5-bundle_2.12]
  1.2.0:
    spark: ["3.3", "3.4", "3.5", "4.0", "4.1"]
    jars: [hudi-spark3.5-bundle_2.12]
  1.2.1:
    spark: ["3.3", "3.4", "3.5", "4.0", "4.1"]
    jars: [hudi-spark4.0-bundle_2.13]

# What Hudi runs on: one release of each line, with the artifacts that hold most of what Hudi calls.
libraries:
  Spark:
    2.4.8: [spark-core_2.11, spark-catalyst_2.11, spark-sql_2.11]
    3.0.1: [spark-core_2.12, spark-catalyst_2.12, spark-sql_2.12]
    3.1.2: [spark-core_2.12, spark-catalyst_2.12, spark-sql_2.12]
    3.2.1: [spark-core_2.12, spark-catalyst_2.12, spark-sql_2.12]
    3.3.2: [spark-core_2.12, spark-catalyst_2.12, spark-sql_2.12]
    3.4.1: [spark-core_2.12, spark-catalyst_2.12, spark-sql_2.12]
    3.5.1: [spark-core_2.12, spark-catalyst_2.12, spark-sql_2.12, spark-sql-api_2.12]
    4.0.0: [spark-core_2.13, spark-catalyst_2.13, spark-sql_2.13, spark-sql-api_2.13]
  Hadoop:
    2.10.2: [hadoop-common, hadoop-hdfs-client]
    3.3.4: [hadoop-common, hadoop-hdfs-client]
  Hive:
    2.3.9: [hive-metastore, hive-exec]
    3.1.3: [hive-standalone-metastore, hive-exec]
  Avro:
    1.8.2: [avro]
    1.9.2: [avro]
    1.10.2: [avro]
    1.11.3: [avro]
  Parquet:
    1.10.1: [parquet-column, parquet-hadoop]
    1.12.2: [parquet-column, parquet-hadoop]
    1.13.1: [parquet-column, parquet-hadoop]
    1.15.2: [parquet-column, parquet-hadoop]
  Flink:
    1.15.4: [flink-core, flink-runtime, flink-streaming-java, flink-table-common]
    1.17.2: [flink-core, flink-runtime, flink-streaming-java, flink-table-common]
    1.20.1: [flink-core, flink-runtime, flink-streaming-java, flink-table-common]
