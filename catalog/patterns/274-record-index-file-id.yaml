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
  - do: Keep the record index off for this table, and look keys up with a global index that reads the data files.
    set: { hoodie.metadata.record.index.enable: false, hoodie.index.type: GLOBAL_SIMPLE }
    loss: Like the record index, it deletes the rows that have a written key in other partitions. An index that is not global would store a row twice when its partition value changes.
    precondition: The writer used RECORD_INDEX, or record keys are meant to be unique across the whole table.
    proof: leave-record-index
settled: source
reproduced: [0.15.0, 1.2.0]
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
