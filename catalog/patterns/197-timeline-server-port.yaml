id: HUDI-RCA-197
title: The timeline server cannot open its port
category: environment
mechanism: Each write client starts a web server in the driver. A fixed port is taken by another client, or the driver may not listen on that address.
signatures:
  - message: Port already in use|Address already in use|Cannot assign requested address|Timeline server start failed
    frame: TimelineService\.start
    causedBy: BindException
steps:
  - do: When the port is in use, let the server pick a free one.
    set: { hoodie.embed.timeline.server.port: 0 }
  - do: When the address cannot be assigned, see that `spark.driver.host` resolves to an address of the driver's own machine.
    engines: [spark]
  - do: Otherwise do without the server, at the cost of more listing of storage.
    set: { hoodie.embed.timeline.server: false }
settled: source
sources:
  - https://github.com/apache/hudi/issues/2432
  - https://github.com/apache/hudi/pull/12241
  - Hudi's source, TimelineService
examples:
  match:
    - |
      java.lang.RuntimeException: Port already in use. Make sure no other process is using port 26754 and try again.
        at org.apache.hudi.timeline.service.TimelineService.startService(TimelineService.java)
  miss:
    - |
      java.net.BindException: Address already in use
        at org.apache.spark.ui.JettyUtils.startJettyServer(JettyUtils.java)
