id: HUDI-RCA-272
title: The timeline server and a task see different timelines
category: environment
mechanism: Each request carries a hash of the task's timeline. The server refuses it when its own still differs after a reload, as when another writer or an async service has just completed an instant.
signatures:
  - message: Last known instant from client was (?<instant>\w{1,20}) but server has the following timeline
    alone: true
    confidence: medium
steps:
  - do: See whether the job went on. With `hoodie.filesystem.remote.backup.view.enable`, the default, the task lists storage itself.
  - do: When it keeps happening, look for a second writer with `hudi-rca table timeline`.
settled: source
sources:
  - Hudi's source, RequestHandler and PriorityBasedFileSystemView
examples:
  match:
    - |
      io.javalin.http.BadRequestResponse: Last known instant from client was 20240101120000000 but server has the following timeline []
        at org.apache.hudi.timeline.service.RequestHandler$ViewHandler.handle(RequestHandler.java)
  miss:
    - |
      io.javalin.http.BadRequestResponse: Query parameter 'basepath' cannot be null
        at org.apache.hudi.timeline.service.RequestHandler$ViewHandler.handle(RequestHandler.java)
