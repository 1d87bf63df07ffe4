id: HUDI-RCA-295
title: A streaming read gets other columns than it started with
category: defect
mechanism: Spark fixes a stream's schema when the query starts, and checks each batch against it. The table has changed since, or this release's source disagrees with itself about the meta columns.
signatures:
  - class: AssertionError
    message: "Invalid batch: _hoodie_commit_time"
steps:
  - do: Compare the two lists in the message. When a column of yours differs, restart the query.
  - do: When only the `_hoodie_` columns do, move to a newer release.
settled: source
sources:
  - https://github.com/apache/hudi/issues/3283
  - Spark's source, MicroBatchExecution
examples:
  match:
    - |
      java.lang.AssertionError: assertion failed: Invalid batch: _hoodie_commit_time#8,id#13 != id#32
        at org.apache.spark.sql.execution.streaming.MicroBatchExecution.runBatch(MicroBatchExecution.java)
  miss:
    - |
      java.lang.AssertionError: assertion failed: Invalid batch: id#13 != id#32,fare#33
        at org.apache.spark.sql.execution.streaming.MicroBatchExecution.runBatch(MicroBatchExecution.java)
