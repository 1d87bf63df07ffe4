id: HUDI-RCA-256
title: Flink's writer buffers more than its heap holds
category: sizing/scale
mechanism: Each write task keeps up to `write.task.max.size` of records on the heap, whatever else shares it.
signatures:
  - class: OutOfMemoryError
    message: Java heap space|GC overhead limit
    frame: hudi\.sink\.[\w.]{0,40}WriteFunction\.(?:bufferRecord|processElement)$
    unless: SpillableMap|LogRecord(?:Scanner|Reader)|RecordBuffer|BoundedInMemory|SimpleExecutor|(?:Merge|Append|Create)Handle|MergeHelper|RecordSizeEstimator
    confidence: medium
steps:
  - do: Buffer less in each write task, which takes 1024 MB by default, until a TaskManager's slots fit well within its heap.
    set: { write.task.max.size: lower }
  - do: Leave room for compaction when it runs in the same job, and for state that is kept on the heap.
needs: [writer-config]
sources:
  - Hudi's source, StreamWriteFunction and FlinkOptions
examples:
  match:
    - |
      java.lang.OutOfMemoryError: Java heap space
        at org.apache.hudi.sink.StreamWriteFunction.bufferRecord(StreamWriteFunction.java)
  miss:
    - |
      java.lang.OutOfMemoryError: Java heap space
        at org.apache.hudi.io.HoodieMergeHandle.init(HoodieMergeHandle.java)
        at org.apache.hudi.sink.StreamWriteFunction.bufferRecord(StreamWriteFunction.java)
