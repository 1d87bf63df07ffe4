# The jar that holds each package which Hudi's jobs often lack. The longest prefix counts.
# Classes of Spark, Hadoop, Hive, Avro, Parquet and Flink that Hudi itself calls are in the index, and need no entry.
com.amazonaws: com.amazonaws:aws-java-sdk-bundle
com.amazonaws.glue.catalog: the AWS Glue Data Catalog client for Hive, which EMR and Glue supply
com.amazonaws.services.dynamodbv2: com.amazonaws:aws-java-sdk-dynamodb, or dynamodb-lock-client for the classes of the lock
com.beust.jcommander: com.beust:jcommander
com.codahale.metrics: io.dropwizard.metrics:metrics-core
com.esotericsoftware.kryo: com.esotericsoftware:kryo-shaded
com.facebook.fb303: org.apache.thrift:libfb303
com.fasterxml.jackson.annotation: com.fasterxml.jackson.core:jackson-annotations
com.fasterxml.jackson.core: com.fasterxml.jackson.core:jackson-core
com.fasterxml.jackson.databind: com.fasterxml.jackson.core:jackson-databind
com.fasterxml.jackson.datatype.jsr310: com.fasterxml.jackson.datatype:jackson-datatype-jsr310
com.fasterxml.jackson.module.scala: com.fasterxml.jackson.module:jackson-module-scala
com.github.benmanes.caffeine: com.github.ben-manes.caffeine:caffeine
com.github.luben.zstd: com.github.luben:zstd-jni
com.google.cloud.bigquery: com.google.cloud:google-cloud-bigquery
com.google.cloud.hadoop: com.google.cloud.bigdataoss:gcs-connector
com.google.common: com.google.guava:guava
com.google.protobuf: com.google.protobuf:protobuf-java
com.lmax.disruptor: com.lmax:disruptor
com.mysql: com.mysql:mysql-connector-j
io.confluent.kafka.schemaregistry: io.confluent:kafka-schema-registry-client
io.confluent.kafka.serializers: io.confluent:kafka-avro-serializer
io.javalin: io.javalin:javalin
io.prometheus.client: io.prometheus:simpleclient
javax.servlet: javax.servlet:javax.servlet-api
net.jpountz.lz4: org.lz4:lz4-java
org.apache.avro: org.apache.avro:avro
org.apache.calcite: org.apache.calcite:calcite-core
org.apache.commons.codec: commons-codec:commons-codec
org.apache.commons.io: commons-io:commons-io
org.apache.commons.lang: commons-lang:commons-lang
org.apache.commons.lang3: org.apache.commons:commons-lang3
org.apache.curator: org.apache.curator:curator-framework
org.apache.hadoop: org.apache.hadoop:hadoop-common
org.apache.hadoop.fs.azure: org.apache.hadoop:hadoop-azure
org.apache.hadoop.fs.azurebfs: org.apache.hadoop:hadoop-azure
org.apache.hadoop.fs.s3a: org.apache.hadoop:hadoop-aws
org.apache.hadoop.hbase: the jars of org.apache.hbase, such as hbase-client and hbase-common
org.apache.hadoop.hdfs: org.apache.hadoop:hadoop-hdfs-client
org.apache.hadoop.hive: org.apache.hive:hive-exec
org.apache.hadoop.hive.metastore: org.apache.hive:hive-metastore
org.apache.hadoop.mapred: org.apache.hadoop:hadoop-mapreduce-client-core
org.apache.hadoop.mapreduce: org.apache.hadoop:hadoop-mapreduce-client-core
org.apache.hive.jdbc: org.apache.hive:hive-jdbc
org.apache.http: org.apache.httpcomponents:httpclient and httpcore
org.apache.http.client.fluent: org.apache.httpcomponents:fluent-hc
org.apache.hudi.aws: hudi-aws-bundle
org.apache.hudi.cli.commands: hudi-cli-bundle
org.apache.hudi.connect: hudi-kafka-connect-bundle
org.apache.hudi.gcp: hudi-gcp-bundle
org.apache.hudi.sink: the hudi-flink bundle for your Flink
org.apache.hudi.sync.datahub: hudi-datahub-sync-bundle
org.apache.hudi.utilities: hudi-utilities-bundle, or hudi-utilities-slim-bundle beside the Spark bundle
org.apache.kafka: org.apache.kafka:kafka-clients
org.apache.log4j: org.apache.logging.log4j:log4j-1.2-api
org.apache.logging.log4j: org.apache.logging.log4j:log4j-api and log4j-core
org.apache.orc: org.apache.orc:orc-core
org.apache.parquet: org.apache.parquet:parquet-hadoop and parquet-column
org.apache.parquet.avro: org.apache.parquet:parquet-avro
org.apache.spark.sql.avro: org.apache.spark:spark-avro
org.apache.spark.sql.kafka010: org.apache.spark:spark-sql-kafka-0-10
org.apache.spark.streaming.kafka010: org.apache.spark:spark-streaming-kafka-0-10
org.apache.thrift: org.apache.thrift:libthrift
org.apache.zookeeper: org.apache.zookeeper:zookeeper
org.codehaus.jackson: org.codehaus.jackson:jackson-core-asl and jackson-mapper-asl
org.datanucleus: org.datanucleus:datanucleus-core, datanucleus-api-jdo and datanucleus-rdbms
org.eclipse.jetty: org.eclipse.jetty:jetty-server
org.joda.time: joda-time:joda-time
org.json: org.json:json
org.openjdk.jol: org.openjdk.jol:jol-core
org.postgresql: org.postgresql:postgresql
org.roaringbitmap: org.roaringbitmap:RoaringBitmap
org.rocksdb: org.rocksdb:rocksdbjni
org.slf4j: org.slf4j:slf4j-api
org.xerial.snappy: org.xerial.snappy:snappy-java
software.amazon.awssdk: software.amazon.awssdk:bundle
