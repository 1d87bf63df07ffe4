id: HUDI-RCA-122
title: The Flink writer timed out waiting for an instant
category: environment
mechanism: After a checkpoint, each write task waits for the coordinator to commit the last instant and open the next. That did not happen in time, and this message does not say why.
signatures:
  - message: Timeout\(\d{1,12}ms\) while waiting for instant
    alone: true
questions:
  - "What does the JobManager's log say about the last commit? Give that log to `hudi-rca diagnose JOBMANAGER_LOG`."
steps:
  - do: Read the JobManager's log for the commit that stalled or failed.
  - do: When checkpoints are merely slow, allow more time, or give the write more tasks.
    set: { execution.checkpointing.timeout: higher, write.commit.ack.timeout: higher }
settled: source
sources:
  - https://github.com/apache/hudi/issues/8060
  - https://github.com/apache/hudi/issues/12820
  - https://github.com/apache/hudi/issues/12256
  - https://github.com/apache/hudi/issues/12589
  - Hudi's source, AbstractStreamWriteFunction and TimeWait
examples:
  match:
    - |
      org.apache.hudi.exception.HoodieException: Timeout(601000ms) while waiting for instant initialize
  miss:
    - |
      java.util.concurrent.TimeoutException: Futures timed out after [300 seconds]
