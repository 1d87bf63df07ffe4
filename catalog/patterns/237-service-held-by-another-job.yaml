id: HUDI-RCA-237
title: Another job is running this table service
category: environment
mechanism: A job that executes a compaction or clustering keeps a heartbeat for its instant. A second job that finds the heartbeat alive stands back, also for a while after the first has died.
signatures:
  - message: Cannot execute instant (?<instant>\d{14,20}) due to heartbeat by concurrent
    alone: true
    says: The heartbeat of {instant} has not expired.
steps:
  - do: See whether another job is executing {instant|the instant}, and let only one job execute table services. When the other has died, try again once its heartbeat has expired, by default after two minutes.
settled: source
sources:
  - Hudi's source, BaseHoodieTableServiceClient
examples:
  match:
    - |
      org.apache.hudi.exception.HoodieLockException: Cannot execute instant 20240101101010101 due to heartbeat by concurrent writer/job
  miss:
    - |
      org.apache.hudi.exception.HoodieException: Heartbeat for instant 20240101101010101 has expired, last heartbeat 0
