id: HUDI-RCA-208
title: Hudi's metrics reporter fails
category: input/config
mechanism: The reporter cannot reach its server, open its port or register a name twice. The table's data is not involved, and when this is only logged the write goes on.
signatures:
  - class: UnknownHostException|ConnectException|BindException|ExportException|IllegalArgumentException
    frame: hudi\.metrics\.(?:[\w.]{0,60}Reporter|Metrics\.registerGauge)
    unless: No enum constant
    rank: fallback
steps:
  - do: Check the reporter's host, which takes no scheme, and give each job on a machine its own port.
  - do: To get the job going, do without metrics.
    set: { hoodie.metrics.on: false }
settled: source
sources:
  - https://github.com/apache/hudi/issues/1599
  - https://github.com/apache/hudi/issues/2960
  - https://github.com/apache/hudi/pull/11226
  - Hudi's source, MetricsReporterFactory
examples:
  match:
    - |
      java.net.UnknownHostException: https
        at org.apache.hudi.metrics.prometheus.PushGatewayReporter.report(PushGatewayReporter.java)
  miss:
    - |
      java.net.UnknownHostException: https
        at org.apache.hudi.common.table.HoodieTableMetaClient.<init>(HoodieTableMetaClient.java)
