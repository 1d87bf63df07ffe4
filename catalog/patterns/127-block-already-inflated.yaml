id: HUDI-RCA-127
title: A retried log read hides a storage error
category: defect
mechanism: Hudi could not read a log block from storage and tried again. The second try fails on the buffer that the first one left, and the storage error is dropped without being logged.
signatures:
  - message: Block has already been inflated
    alone: true
needs: [executor-log]
steps:
  - do: Look in the executor's log for storage errors at the same time, such as timeouts of the connection pool (HUDI-RCA-024). Then run the job again.
fixes:
  - { version: 1.0.0, what: the retry starts from a clean buffer }
sources:
  - https://github.com/apache/hudi/issues/9613
  - https://github.com/apache/hudi/issues/6428
  - https://github.com/apache/hudi/issues/11917
  - Hudi's source, HoodieLogBlock.inflate
examples:
  match:
    - |
      java.lang.IllegalStateException: Block has already been inflated
  miss:
    - |
      org.apache.hudi.exception.HoodieException: Exception when reading log file
