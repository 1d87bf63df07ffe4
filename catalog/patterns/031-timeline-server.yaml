id: HUDI-RCA-031
title: Executors cannot use the driver's timeline server
category: environment
mechanism: Executors ask a web server inside the driver to create markers and to list files. When a request fails, the driver is mostly too busy or already gone, or the server met an error of its own and answered with status 500.
signatures:
  - class: HoodieRemoteException
    message: Failed to (?:create|get|check|delete)[^\n]{0,60} marker|failed to respond|Connection (?:refused|reset|timed out)|[Cc]onnect timed out|Read timed out|No route to host|Name or service not known|Failed to execute timeline server request|status code:? 50\d|Server Error
    context: HoodieRemoteException|Failed to [^\n]{1,70} marker
    causedBy: Socket|Connect|NoHttpResponse|HttpResponse|UnknownHost|NoRouteToHost
    says: A request to the timeline server failed.
    unless: Too many open files
  - class: SocketTimeoutException|SocketException|UnknownHostException|NoRouteToHostException|ConnectTimeoutException|NoHttpResponseException|ConnectException|HttpHostConnectException|HttpResponseException
    frame: TimelineServerBasedWriteMarkers|RemoteHoodieTableFileSystemView|TimelineServiceClient
    unless: "status code: 413|Too many open files"
    says: A request to the timeline server failed.
  - message: Failed to read MARKERS file
    causedBy: FileNotFound|EOF|Checksum
    says: The timeline server's marker file could not be read.
  - class: FileNotFoundException
    message: /MARKERS(?:\d{1,4}|\.type)?\b
    confidence: medium
    says: A marker file of the timeline server is missing.
  - class: HoodieRemoteException
    message: Failed to create marker file
    causedBy: .
    rank: fallback
    confidence: medium
    says: A request to the timeline server failed.
needs: [driver-log, table]
steps:
  - do: Read the driver's log at the time of the failure. When it shows an exception in the timeline server, or the driver shutting down, diagnose that first.
  - do: When marker requests fail, let the executors write their own markers. That costs more storage requests, and needs no server.
    set: { hoodie.write.markers.type: DIRECT }
  - do: To keep the server's markers, give it more threads for them.
    set: { hoodie.markers.timeline_server_based.batch.num_threads: higher }
  - do: When listings fail too, do without the server for now.
    set: { hoodie.embed.timeline.server: false }
  - do: Find what loads the driver. On a long timeline or a huge view this is only a symptom of HUDI-RCA-020 or HUDI-RCA-021.
sources:
  - https://github.com/apache/hudi/issues/4230
  - https://github.com/apache/hudi/issues/7909
  - https://github.com/apache/hudi/issues/11466
  - https://github.com/apache/hudi/issues/6900
examples:
  match:
    - |
      org.apache.hudi.exception.HoodieRemoteException: Failed to create marker file a/b.parquet.marker.MERGE
      Caused by: java.net.SocketTimeoutException: Read timed out
    - |
      java.net.UnknownHostException: driver-svc.spark.svc
        at org.apache.hudi.common.table.view.RemoteHoodieTableFileSystemView.executeRequest(RemoteHoodieTableFileSystemView.java)
    - |
      org.apache.hudi.exception.HoodieIOException: Failed to read MARKERS file s3://lake/trips/.hoodie/.temp/20240101010101000/MARKERS0
    - |
      java.io.FileNotFoundException: File does not exist: /lake/trips/.hoodie/.temp/20240101010101000/MARKERS0
  miss:
    - |
      java.net.SocketTimeoutException: Read timed out
        at org.apache.hudi.hive.HiveSyncTool.syncHoodieTable(HiveSyncTool.java)
    - |
      ERROR HoodieSparkSqlWriter: Unable to execute HTTP request: The target server failed to respond
    - |
      org.apache.hudi.exception.HoodieRemoteException: Failed to create marker file a/b.parquet.marker.MERGE
      Caused by: java.net.SocketException: Too many open files
