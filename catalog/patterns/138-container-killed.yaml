id: HUDI-RCA-138
title: A container was killed for its memory use
category: sizing/scale
mechanism: YARN and Kubernetes count the whole process, with native buffers and Python workers. Exit 137 is their kill, so the Java heap may have been fine.
generic: true
signatures:
  - message: '[Ee]xit (?:code|status):? (?:is )?137\b|exited with code 137\b|exceeding (?:physical )?memory limits|OOMKilled|beyond (?:the ''PHYSICAL''|physical) memory limit'
    rank: fallback
    confidence: medium
    says: The container was killed from outside the JVM.
  - message: beyond (?:the 'VIRTUAL'|virtual) memory limit|exceeding virtual memory limits|[Ee]xit ?[Cc]ode:? ?-103\b
    variant: virtual
    says: YARN killed the container for its virtual memory. Physical memory was not short.
needs: [event-log, executor-log]
steps:
  - do: Have the cluster's owner allow more virtual memory, or turn that check off.
    set: { yarn.nodemanager.vmem-pmem-ratio: higher }
    variants: [virtual]
  - do: Confirm the reason in the node's log or the pod's status. A reclaimed node also gives 137.
  - do: Give the TaskManager more room outside the heap.
    set: { taskmanager.memory.jvm-overhead.fraction: higher, taskmanager.memory.jvm-overhead.max: higher }
    engines: [flink]
ladders: [L2]
sources:
  - https://github.com/apache/hudi/issues/9329
  - https://github.com/apache/hudi/issues/9339
examples:
  match:
    - |
      org.apache.spark.SparkException: Job aborted due to stage failure: ExecutorLostFailure (executor 1 exited caused by one of the running tasks) Reason: Container killed by YARN for exceeding memory limits.
    - |
      org.apache.spark.SparkException: Job aborted due to stage failure: ExecutorLostFailure (executor 1 exited) Reason: Container is running beyond virtual memory limits.
  miss:
    - |
      org.apache.spark.SparkException: Job aborted due to stage failure: ExecutorLostFailure (executor 1 exited) Reason: Container exited with a non-zero exit code 1.
