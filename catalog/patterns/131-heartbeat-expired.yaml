id: HUDI-RCA-131
title: The writer's heartbeat expired before it committed
category: environment
mechanism: A pause or slow storage kept the driver from renewing its heartbeat. Others may have rolled the write back by then, so it refuses to commit.
signatures:
  - message: Heartbeat for instant (?<instant>\d{14,20}) has expired
    alone: true
    says: The heartbeat of {instant} lapsed.
needs: [driver-log]
steps:
  - do: Run it again, and look in the driver's log for long GC pauses.
  - do: When it happens again, allow more missed heartbeats, with the same value on every writer.
    set: { hoodie.client.heartbeat.tolerable.misses: higher }
sources:
  - https://github.com/apache/hudi/issues/18903
  - https://github.com/apache/hudi/issues/12522
examples:
  match:
    - |
      org.apache.hudi.exception.HoodieException: Heartbeat for instant 20240101010101000 has expired, last heartbeat 0
  miss:
    - |
      org.apache.spark.SparkException: Executor heartbeat timed out after 130000 ms
