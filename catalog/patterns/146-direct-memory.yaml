id: HUDI-RCA-146
title: Direct memory ran out
category: sizing/scale
mechanism: Network transfer and some codecs use buffers outside the heap, which have a limit of their own.
generic: true
signatures:
  - class: OutOfMemoryError|OutOfDirectMemoryError|FetchFailedException
    message: "[Dd]irect (?:buffer )?memory"
    context: spark|hudi|flink|TransportChannelHandler|shuffle
needs: [event-log]
steps:
  - do: Fetch less at a time.
    engines: [spark]
    set: { spark.reducer.maxReqsInFlight: lower }
  - do: Give the tasks direct memory, of which they have none by default. Flink derives `-XX:MaxDirectMemorySize` from it. When use climbs with each restart, look for a leak.
    set: { taskmanager.memory.task.off-heap.size: higher }
    engines: [flink]
ladders: [L2]
sources:
  - https://spark.apache.org/docs/latest/configuration.html
examples:
  match:
    - |
      java.lang.OutOfMemoryError: Direct buffer memory
        at org.apache.spark.network.client.TransportResponseHandler.handle(TransportResponseHandler.java)
  miss:
    - |
      java.lang.OutOfMemoryError: Java heap space
        at org.apache.spark.network.client.TransportResponseHandler.handle(TransportResponseHandler.java)
