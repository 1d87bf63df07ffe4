id: HUDI-RCA-278
title: Storage broke off a request
category: environment
mechanism: The object store failed inside, or the connection dropped in the middle of a transfer, more often than the client retries. A stream that sits idle during a long merge or GC pause is dropped this way too.
signatures:
  - message: "Premature end of Content-Length delimited message body|Connection reset|Broken pipe|Status Code: 50[024]\\b|Your socket connection to the server was not read from or written to"
    frame: fs\.s3a\.|emr\.hadoop\.fs\.|fs\.azure|hadoop\.gcsio|services\.s3\.
    unless: HoodieRemoteException|TimelineServerBased|RemoteHoodieTableFileSystemView|LockProvider|SchemaProvider|SyncTool\.|Pipe broken|ConnectException|SocketTimeoutException
    rank: fallback
    confidence: medium
steps:
  - do: Run again. When it recurs, look at the network path and at GC pauses in that task.
  - do: Let Hudi retry storage calls as well.
    set: { hoodie.filesystem.operation.retry.enable: true }
    since: 0.11.0
settled: source
sources:
  - Hadoop's guide to troubleshooting S3A
  - Hadoop's source, S3AInputStream
examples:
  match:
    - |
      org.apache.http.ConnectionClosedException: Premature end of Content-Length delimited message body (expected: 900; received: 20)
        at org.apache.hadoop.fs.s3a.S3AInputStream.read(S3AInputStream.java)
        at org.apache.hudi.common.util.ParquetReaderIterator.hasNext(ParquetReaderIterator.java)
  miss:
    - |
      java.net.SocketException: Connection reset
        at org.apache.hudi.metrics.MetricsGraphiteReporter.report(MetricsGraphiteReporter.java)
