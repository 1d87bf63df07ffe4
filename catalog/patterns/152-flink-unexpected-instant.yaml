id: HUDI-RCA-152
title: A Flink task reported to another instant than the coordinator's
category: defect
mechanism: Flink's coordinator refuses results for an instant that it has not opened. A task can get one from the timeline when a second job writes the table, or when the coordinator has restarted.
signatures:
  - message: Receive an unexpected event for instant (?<instant>\d{14,20})
    alone: true
    says: A task sent results for {instant}, which is not the open instant.
steps:
  - do: See that only one job writes the table, and find the failure that caused the first restart.
  - do: Before changing parallelism, stop with a savepoint and wait for its Hudi commit.
settled: source
sources:
  - https://github.com/apache/hudi/issues/6495
  - https://github.com/apache/hudi/issues/19922
  - Hudi's source, StreamWriteOperatorCoordinator.handleWriteMetaEvent
examples:
  match:
    - |
      java.lang.IllegalStateException: Receive an unexpected event for instant 20220825120000000 from task 1
        at org.apache.hudi.sink.StreamWriteOperatorCoordinator.handleWriteMetaEvent(StreamWriteOperatorCoordinator.java)
  miss:
    - |
      org.apache.hudi.exception.HoodieException: Timeout(601000ms) while waiting for instant initialize
