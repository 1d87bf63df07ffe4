id: HUDI-RCA-259
title: A task of Hudi's Kafka Connect sink never started
category: input/config
mechanism: When a partition's writer cannot start, the sink logs why and goes on. Each later batch then fails for want of that writer.
signatures:
  - message: TransactionParticipant should be created for each assigned partition
    alone: true
steps:
  - do: Find `Fatal error initializing task` earlier in the worker's log, and diagnose the exception under it.
  - do: Mend that, then restart the task. Its retries do not start the writer again.
settled: source
sources:
  - https://github.com/apache/hudi/issues/13028
  - https://github.com/apache/hudi/issues/8712
  - Hudi's source, HoodieSinkTask
examples:
  match:
    - |
      org.apache.kafka.connect.errors.RetriableException: TransactionParticipant should be created for each assigned partition, but has not been created for the topic/partition: trips:0
        at org.apache.hudi.connect.HoodieSinkTask.put(HoodieSinkTask.java)
  miss:
    - |
      org.apache.kafka.connect.errors.RetriableException: Intermittent write errors for Hudi
        at org.apache.hudi.connect.HoodieSinkTask.put(HoodieSinkTask.java)
