id: HUDI-RCA-292
title: The sync trips over a clean that an older release wrote
category: defect
mechanism: To find dropped partitions, the sync reads a flag from each clean on the timeline. Cleans of older releases lack that flag, and Hudi 0.15.0 and 1.0.0 do not allow for that. The data is committed.
signatures:
  - class: NullPointerException
    frame: TimelineUtils\.lambda\$(?:null|getDroppedPartitions)\$
    context: getDroppedPartitions|TimelineUtils\.lambda\S{1,30}\(\)\njava\.util\.HashMap\.forEach
    confidence: medium
steps:
  - do: Run the sync with Hudi 1.0.1 or later. On an older release the failure ends once that clean is archived. Leave its files alone.
settled: source
fixes:
  - { version: 1.0.1, what: the sync allows for a clean without that flag }
sources:
  - https://github.com/apache/hudi/issues/12189
  - Hudi's source, TimelineUtils.getDroppedPartitions
examples:
  match:
    - |
      java.lang.NullPointerException
        at org.apache.hudi.common.table.timeline.TimelineUtils.lambda$null$5(TimelineUtils.java)
        at java.util.HashMap.forEach(HashMap.java)
  miss:
    - |
      java.lang.NullPointerException
        at org.apache.hudi.common.table.timeline.TimelineUtils.lambda$getWrittenPartitions$0(TimelineUtils.java)
