id: HUDI-RCA-218
title: The AWS DMS payload fails on a delete
category: defect
mechanism: For a delete, the payload has no row to insert, and asks for that row all the same. A delete of a key that the table lacks sets it off.
signatures:
  - class: NoSuchElementException
    message: No value present
    frame: AWSDmsAvroPayload\.getInsertValue
steps:
  - do: Leave out of the batch the deletes of keys that the table does not have. Where the batch also inserts such a key, keep only its latest change.
settled: source
sources:
  - https://github.com/apache/hudi/issues/6590
  - https://github.com/apache/hudi/issues/8968
  - Hudi's source, AWSDmsAvroPayload.getInsertValue
examples:
  match:
    - |
      java.util.NoSuchElementException: No value present in Option
        at org.apache.hudi.common.model.AWSDmsAvroPayload.getInsertValue(AWSDmsAvroPayload.java)
  miss:
    - |
      java.util.NoSuchElementException: No value present in Option
        at org.apache.hudi.common.table.HoodieTableMetaClient.<init>(HoodieTableMetaClient.java)
