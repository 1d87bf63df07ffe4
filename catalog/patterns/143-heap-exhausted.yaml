id: HUDI-RCA-143
title: A JVM ran out of heap
category: sizing/scale
mechanism: The heap filled at a place that the evidence does not tie to Hudi's index, merge or table services. Hudi runs your query lazily, so its joins and aggregations fail inside the write.
generic: true
signatures:
  - class: OutOfMemoryError|SparkOutOfMemoryError
    message: Java heap space|GC overhead limit|Unable to acquire \d|UNABLE_TO_ACQUIRE_MEMORY
    context: spark|hudi|flink|OnOutOfMemoryError
    rank: fallback
  - message: '[Ee]xit (?:code|status):? (?:is )?52\b|exited with code 52\b'
    rank: fallback
    says: An executor ended with code 52, which Spark uses for a full heap.
needs: [event-log, executor-log]
steps:
  - do: Give the failing stage more partitions, so that each task holds less.
    engines: [spark]
    when: reads-shuffle
    set: { spark.sql.shuffle.partitions: higher }
  - do: "Give each task less of the input: smaller splits for files, or more partitions for another source. A task that builds large rows needs smaller rows."
    engines: [spark]
    when: reads-source
  - do: Give each task more heap.
    engines: [spark]
    set: { spark.executor.memory: higher }
  - do: Give each TaskManager more memory, or fewer slots.
    set: { taskmanager.memory.process.size: higher }
    engines: [flink]
ladders: [L2]
sources:
  - https://spark.apache.org/docs/latest/tuning.html
reproduced: [0.15.0, 1.2.0]
examples:
  match:
    - |
      java.lang.OutOfMemoryError: Java heap space
        at org.apache.spark.sql.execution.SortExec.doExecute(SortExec.java)
    - |
      org.apache.spark.SparkException: Job aborted due to stage failure: ExecutorLostFailure (executor 1 exited caused by one of the running tasks) Reason: Command exited with code 52
  miss:
    - |
      java.lang.OutOfMemoryError: Java heap space
        at org.gradle.api.Project.evaluate(Project.java)
