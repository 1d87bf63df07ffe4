id: HUDI-RCA-168
title: Executors stopped answering, or were stopped from outside
category: environment
mechanism: The driver knows only that they went. Long garbage collection, a full heap, preemption and a lost node all end this way.
generic: true
signatures:
  - message: Executor heartbeat timed out after
    unless: OutOfMemoryError
    rank: fallback
    confidence: medium
    says: An executor missed its heartbeats, as in a long garbage collection or on a lost node.
  - message: ExecutorLostFailure[^\n]{0,600}[Ee]xit (?:code|status):? (?:is )?143\b
    unless: OutOfMemoryError|memory limit|(?:code|status):? (?:is )?(?:52|137)\b
    rank: fallback
    confidence: medium
    says: An executor was told to stop (exit 143). On YARN that is also how one ends when its heap is full.
needs: [executor-log, event-log]
steps:
  - do: Read the end of that executor's stdout and stderr for `OutOfMemoryError` or long GC pauses.
  - do: When there is neither, look for preemption or a reclaimed node at that time.
ladders: [L2]
sources:
  - https://github.com/apache/hudi/issues/4864
  - https://github.com/apache/hudi/issues/7742
examples:
  match:
    - |
      org.apache.spark.SparkException: Job aborted due to stage failure: ExecutorLostFailure (executor 1 exited caused by one of the running tasks) Reason: Executor heartbeat timed out after 151811 ms
    - |
      org.apache.spark.SparkException: Job aborted due to stage failure: ExecutorLostFailure (executor 3 exited caused by one of the running tasks) Reason: Container from a bad node. Exit status: 143.
  miss:
    - |
      org.apache.spark.SparkException: Job aborted due to stage failure: ExecutorLostFailure (executor 1 exited) Reason: Container killed by YARN for exceeding memory limits. Exit code is 143
