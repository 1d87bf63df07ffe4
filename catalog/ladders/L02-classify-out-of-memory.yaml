id: L2
title: Tell which memory ran out
summary: Each way of running out of memory has its own cure, and most are not cured by more heap.
steps:
  - do: Give the container more room outside the heap, up to a factor of about 0.5. Codecs and shuffle transfer use native memory.
    engines: [spark]
    when: container-killed
    set: { spark.executor.memoryOverheadFactor: 0.35 }
    counterIntuitive: More heap does not help, because the limit was passed outside it.
  - do: Take a heap dump (`-XX:+HeapDumpOnOutOfMemoryError`) and see what fills it. When that grows with the data, more heap only buys time.
    when: heap-exhausted
  - do: Raise `-XX:MaxDirectMemorySize`, and the overhead with it so that the container has room.
    engines: [spark]
    when: direct-memory
    set: { spark.executor.memoryOverhead: higher }
  - do: Only until the emergency is over, have the shuffle use the heap for its buffers.
    engines: [spark]
    when: direct-memory
    set: { spark.shuffle.io.preferDirectBufs: false }
  - do: Look in the pod or node events for evictions, and give executors more local disk. The Spark UI does not show evictions.
    when: fetch-failed
    counterIntuitive: An evicted executor takes its shuffle files along. Memory is the cause only when that executor's own log says so.
    engines: [spark]
  - do: Make the object smaller. No heap size lifts the JVM's limit on one array.
    when: array-limit
  - do: Spread the hot key or partition over more tasks.
    when: skewed
  - do: For rows above about 1 MB, make the sort of the shuffle spill sooner.
    engines: [spark]
    when: skewed
    set: { spark.shuffle.spill.numElementsForceSpillThreshold: 100000 }
  - do: Shrink Spark's managed memory, and log garbage collection.
    engines: [spark]
    when: gc-pressure
    set: { spark.memory.fraction: lower, spark.memory.storageFraction: lower }
    counterIntuitive: What Spark does not reserve is left for the objects that Hudi and your code build.
  - do: Check the memory per core. Tasks on one executor share its heap, so fewer cores give each more.
    engines: [spark]
    set: { spark.executor.cores: lower }
