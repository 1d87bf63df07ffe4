id: HUDI-RCA-250
title: The compaction to run is not a pending plan
category: input/config
mechanism: A compactor runs only a plan that was scheduled and has not completed. The instant that it was given was never scheduled, or another job has finished it.
signatures:
  - message: No Compaction request available at \d|Requested compaction instant \d{14,20} is not present as pending
    alone: true
steps:
  - do: Look up the pending compactions with `hudi-rca table timeline`, and pass the instant of one of them.
  - do: When there is none, schedule a plan first.
settled: source
sources:
  - https://github.com/apache/hudi/issues/2273
  - Hudi's source, HoodieSparkMergeOnReadTableCompactor
examples:
  match:
    - |
      java.lang.IllegalStateException: No Compaction request available at 20201122100045 to run compaction
  miss:
    - |
      java.lang.IllegalStateException: No request available
        at org.apache.hudi.HoodieSparkSqlWriter$.write(HoodieSparkSqlWriter.java)
