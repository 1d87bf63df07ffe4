id: HUDI-RCA-274
title: The record index cannot store a file's id
category: input/config
mechanism: The record index packs each file id as a UUID and a number. This table has ids of another form, such as a custom partitioner's or another tool's.
signatures:
  - message: "Invalid UUID or index: fileID=(?<file>[^,]{0,200})"
    causedBy: .
    alone: true
    says: "`{file}` is not a UUID."
steps:
  - do: Keep the record index off for this table, or have whatever names its files give them UUIDs and rewrite the older ones.
    loss: With the record index off, another index must find the keys. One that is not global stores a row twice when its partition value changes.
    precondition: The writer uses GLOBAL_SIMPLE or GLOBAL_BLOOM if it used RECORD_INDEX.
settled: source
sources:
  - Hudi's source, HoodieMetadataPayload
examples:
  match:
    - |
      org.apache.hudi.exception.HoodieMetadataException: Invalid UUID or index: fileID=trips-0, partition=a, instantTIme=1
      Caused by: java.lang.IllegalArgumentException: Invalid UUID string: trips
  miss:
    - |
      java.lang.IllegalArgumentException: Invalid UUID string: trips
