id: HUDI-RCA-233
title: An upload to Google Cloud Storage loses its writing thread
category: defect
mechanism: The GCS connector feeds an upload through a Java pipe, which breaks once the thread that last wrote to it ends. Some Hudi releases write a file from one thread and close it from another.
signatures:
  - class: IOException
    message: ^(?:Write end dead|Pipe broken)
    context: gs://|google\.cloud\.hadoop
    alone: true
steps:
  - do: Have the connector use a pipe that does not depend on the thread.
    set: { spark.hadoop.fs.gs.outputstream.pipe.type: NIO_CHANNEL_PIPE }
settled: maintainer
sources:
  - https://hudi.apache.org/docs/troubleshooting
  - https://github.com/apache/hudi/issues/7234
  - A maintainer, https://github.com/GoogleCloudDataproc/hadoop-connectors/pull/391
examples:
  match:
    - |
      java.io.IOException: Upload failed for 'gs://lake/t/a.parquet'
        at org.apache.hudi.io.storage.HoodieAvroParquetWriter.close(HoodieAvroParquetWriter.java)
      Caused by: java.io.IOException: Write end dead
        at java.io.PipedInputStream.read(PipedInputStream.java)
  miss:
    - |
      java.io.IOException: Broken pipe
        at org.apache.hudi.HoodieSparkSqlWriter$.write(HoodieSparkSqlWriter.java)
