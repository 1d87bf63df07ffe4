id: HUDI-RCA-131
title: The writer's heartbeat expired before it committed
category: environment
mechanism: A writer renews a heartbeat file while its instant is pending. When that file is too old or absent, other writers may have rolled the write back, so the writer refuses to commit. A pause or slow storage makes the file too old.
signatures:
  - message: Heartbeat for instant (?<instant>\d{14,20}) has expired
    alone: true
    says: The heartbeat of {instant} lapsed.
    variant: late
    unless: last heartbeat 0\b
  - message: Heartbeat for instant (?<instant>\d{14,20}) has expired, last heartbeat 0\b
    alone: true
    variant: absent
    says: The instant {instant} has no heartbeat file at all, so the writer was not merely slow.
needs: [driver-log]
steps:
  - do: Look up {instant|the instant} with `hudi-rca table timeline`. If it was rolled back, that removed its heartbeat. If it is still pending, the job is committing an instant whose heartbeat it never started or has stopped, as Flink can after a failover.
    variants: [absent]
  - do: Look in the JobManager's log for a restart or a `Recommit instant` line before the failure. Then restart from the last checkpoint, and leave the instant alone. The source does not send the rows of a completed checkpoint again, so a rollback would lose them.
    variants: [absent]
    engines: [flink]
  - do: Run the job again, and look in the driver's log for long pauses for garbage collection.
    variants: [late]
  - do: When it happens again, allow more missed heartbeats, with the same value on every writer.
    variants: [late]
    set: { hoodie.client.heartbeat.tolerable.misses: higher }
sources:
  - https://github.com/apache/hudi/issues/18903
  - https://github.com/apache/hudi/issues/12522
  - Hudi's source, HeartbeatUtils and HoodieHeartbeatUtils
examples:
  match:
    - |
      org.apache.hudi.exception.HoodieException: Heartbeat for instant 20240101010101000 has expired, last heartbeat 0
    - |
      org.apache.hudi.exception.HoodieException: Heartbeat for instant 20240101010101000 has expired, last heartbeat 1704070861000
  miss:
    - |
      org.apache.spark.SparkException: Executor heartbeat timed out after 130000 ms
