id: HUDI-RCA-253
title: Flink's state has outgrown checkpoints in memory
category: input/config
mechanism: With no checkpoint directory, Flink keeps checkpoints in the JobManager's heap and caps each task's at 5 MB. Hudi's default index on Flink keeps every record key in that state.
signatures:
  - message: Size of the state is larger than the maximum permitted memory-backed state
steps:
  - do: Keep checkpoints in files. For many keys, take the RocksDB state backend too.
    set: { state.checkpoints.dir: a folder on shared storage }
  - do: For a new table, consider the bucket index, which keeps no keys in state.
settled: source
sources:
  - Flink's source, MemCheckpointStreamFactory
examples:
  match:
    - |
      java.lang.Exception: Could not materialize checkpoint 7 for operator bucket_assigner (1/4)#0.
      Caused by: java.io.IOException: Size of the state is larger than the maximum permitted memory-backed state. Size=5244975, maxSize=5242880.
  miss:
    - |
      java.lang.Exception: Could not materialize checkpoint 7 for operator Window (1/4)#0.
      Caused by: java.io.IOException: Size of the state is larger than the maximum permitted memory-backed state.
