id: HUDI-RCA-252
title: Flink's checkpoints run out of time while Hudi flushes
category: sizing/scale
mechanism: Hudi's Flink writer flushes its buffers at each checkpoint, and commits only when that completes. A slow flush, or back pressure in front of it, lets the checkpoint expire, and nothing is committed.
signatures:
  - message: Checkpoint expired before completing
    rank: fallback
    confidence: medium
  - message: Exceeded checkpoint tolerable failure threshold
    context: expired before completing
    rank: fallback
    confidence: medium
  - message: Exceeded checkpoint tolerable failure threshold
    rank: candidate
steps:
  - do: See in Flink's checkpoint view which operator acknowledges last. It need not be Hudi's.
  - do: When it is the write, give it more tasks and more time. A Copy-on-Write table rewrites whole files within the checkpoint, where Merge-on-Read only appends.
    set: { write.tasks: higher, execution.checkpointing.timeout: higher }
  - do: When compaction or index bootstrap holds it up, move compaction to a job of its own, or allow the first checkpoint more time.
settled: source
sources:
  - https://github.com/apache/hudi/issues/8276
  - https://github.com/apache/hudi/issues/8071
  - Flink's source, CheckpointFailureManager
examples:
  match:
    - |
      org.apache.flink.runtime.checkpoint.CheckpointException: Checkpoint expired before completing. Operator stream_write: trips
    - |
      org.apache.flink.util.FlinkRuntimeException: Exceeded checkpoint tolerable failure threshold. The latest checkpoint failed due to Checkpoint expired before completing., operator stream_write: trips
  miss:
    - |
      org.apache.flink.runtime.checkpoint.CheckpointException: Checkpoint expired before completing.
        at org.apache.flink.runtime.checkpoint.CheckpointCoordinator.abortPendingCheckpoint(CheckpointCoordinator.java)
    - |
      org.apache.flink.util.FlinkRuntimeException: Exceeded checkpoint tolerable failure threshold.
