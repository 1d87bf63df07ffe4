id: HUDI-RCA-110
title: Hudi looks up a field that the record's schema lacks
category: input/config
mechanism: From Avro 1.10, which Spark 3.2 brought, looking up an absent field throws where it once gave null.
signatures:
  - class: AvroRuntimeException
    message: "Not a valid schema field: ?(?<column>Op|_event_lsn)\\b"
    context: FileGroupRecordBuffer\.hasNextBaseRecord\(
    variant: payload-column
    category: defect
    says: The table's payload class reads `{column}`, and Hudi merged records without it because the query does not select it.
  - class: AvroRuntimeException
    message: "Not a valid schema field: ?(?<column>[^\\n]{0,200})"
    says: The record has no field `{column}`.
    alone: true
needs: [writer-config]
steps:
  - do: Run this query with Hudi 1.2.0, or with the release that wrote the table. Hudi 1.0.2 and 1.1.1 can run it once they have upgraded the table, and `hudi-rca upgrade` tells what that changes.
    variants: [payload-column]
  - do: Look for {column|the field} among the configured key, ordering and partition fields, and compare it with the batch's columns. A list with commas may have been taken as one name.
  - do: When none of your settings names that field, Hudi supplied it. Use a Hudi release that was built for your Spark.
sources:
  - https://github.com/apache/hudi/issues/11744
  - https://github.com/apache/hudi/pull/4783
  - https://github.com/apache/hudi/pull/6155
examples:
  match:
    - |
      org.apache.avro.AvroRuntimeException: Not a valid schema field: ts
        at org.apache.hudi.avro.HoodieAvroUtils.getNestedFieldVal(HoodieAvroUtils.java)
    - |
      org.apache.avro.AvroRuntimeException: Not a valid schema field: Op
        at org.apache.hudi.common.model.AWSDmsAvroPayload.isDMSDeleteRecord(AWSDmsAvroPayload.java)
        at org.apache.hudi.common.table.read.buffer.FileGroupRecordBuffer.hasNextBaseRecord(FileGroupRecordBuffer.java)
  miss:
    - |
      org.apache.avro.AvroRuntimeException: Not a valid schema field: ts
        at io.confluent.connect.avro.AvroData.toConnectData(AvroData.java)
