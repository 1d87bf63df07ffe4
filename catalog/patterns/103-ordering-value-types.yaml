id: HUDI-RCA-103
title: A merge compares ordering values of different types
category: defect
mechanism: Hudi compares the ordering values of two versions of a record, and here they have different Java types. One version may lack the ordering field and carry Hudi's default, the field's type may differ between writes, or Hudi converted a logical type on one side only. From 1.1 it can happen with no schema change of yours.
signatures:
  - class: ClassCastException
    frame: shouldKeepNewerRecord|RecordMerger\w{0,10}\.(?:partialMerge|merge)$|Payload\.(?:preCombine|needUpdatingPersistedRecord)$|(?:LogRecordScanner|RecordBuffer)\.(?:do)?[Pp]rocessNext
    context: (?:Integer|Long|BigDecimal|Utf8|String|Double|Timestamp|Fixed)\.compareTo
    says: Two versions of a record have ordering values that cannot be compared.
    unless: HoodieMetadataPayload\.
needs: [table-properties]
steps:
  - do: See that every write, deletes and partial updates included, carries the ordering field in the table's type.
  - do: No workaround is confirmed. Try the newest patch release, and report it with the ordering field's type.
sources:
  - https://github.com/apache/hudi/issues/18610
  - https://github.com/apache/hudi/issues/13970
  - https://github.com/apache/hudi/issues/19899
  - https://github.com/apache/hudi/issues/17938
examples:
  match:
    - |
      java.lang.ClassCastException: class java.lang.Integer cannot be cast to class java.lang.Long
        at java.lang.Long.compareTo(Long.java)
        at org.apache.hudi.common.table.read.BufferedRecordMergerFactory.shouldKeepNewerRecord(BufferedRecordMergerFactory.java)
  miss:
    - |
      java.lang.ClassCastException: class java.lang.Integer cannot be cast to class java.lang.Long
        at org.apache.hudi.avro.HoodieAvroUtils.getNestedFieldVal(HoodieAvroUtils.java)
    - |
      java.lang.ClassCastException: java.lang.Integer cannot be cast to java.lang.Long
        at java.lang.Long.compareTo(Long.java)
        at org.apache.hudi.metadata.HoodieMetadataPayload.preCombine(HoodieMetadataPayload.java)
