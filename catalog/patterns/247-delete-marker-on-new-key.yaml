id: HUDI-RCA-247
title: A row with a custom delete marker reaches a new file
category: defect
mechanism: The payload does not report a row with a custom marker as a delete, and then has no row to write.
signatures:
  - class: NoSuchElementException
    message: No value present
    frame: HoodieAvroRecord\.prependMetaFields$
    unless: AWSDmsAvroPayload|MergeHandle\.<init>
    confidence: medium
steps:
  - do: Mark deletes with `_hoodie_is_deleted` in place of the custom marker.
  - do: With a payload class of your own, have `isDeleted` say which rows are deletes.
settled: source
fixes:
  - { version: 0.14.1, what: the default payload reports a row with a custom marker as a delete }
sources:
  - https://github.com/apache/hudi/pull/10150
  - Hudi's source, DefaultHoodieRecordPayload and HoodieAvroRecord
examples:
  match:
    - |
      java.util.NoSuchElementException: No value present in Option
        at org.apache.hudi.common.util.Option.get(Option.java)
        at org.apache.hudi.common.model.HoodieAvroRecord.prependMetaFields(HoodieAvroRecord.java)
  miss:
    - |
      java.util.NoSuchElementException: No value present in Option
        at org.apache.hudi.io.HoodieMergeHandle.<init>(HoodieMergeHandle.java)
