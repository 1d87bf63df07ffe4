id: HUDI-RCA-124
title: A rollback misreads the timeline server's markers
category: defect
mechanism: Without a `MARKERS.type` file, markers that the timeline server wrote are taken for direct ones, and their names do not parse.
signatures:
  - class: HoodieRollbackException
    message: Error rolling back using marker files
    causedBy: IllegalArgumentException:? ?$
    confidence: medium
steps:
  - do: For this rollback, go by listing.
    set: { hoodie.rollback.using.markers: false }
    loss: While this is set, Hudi can also roll back a completed commit, which deletes its rows.
    precondition: The instant never completed, and you take the setting out afterwards.
    proof: roll-back-by-listing
settled: source
fixes:
  - { version: 0.12.0, what: a missing marker type is handled }
sources:
  - https://github.com/apache/hudi/issues/5591
  - https://github.com/apache/hudi/issues/6283
  - Hudi's source, MarkerBasedRollbackUtils
examples:
  match:
    - |
      org.apache.hudi.exception.HoodieRollbackException: Error rolling back using marker files written for [==>20220802132553801__compaction__INFLIGHT]
      Caused by: java.lang.IllegalArgumentException
  miss:
    - |
      org.apache.hudi.exception.HoodieRollbackException: Error rolling back using marker files written for [==>20220802132553801__compaction__INFLIGHT]
      Caused by: java.net.SocketException: Broken pipe
