id: HUDI-RCA-255
title: This release's Flink reader cannot read what the table holds
category: defect
mechanism: Hudi's reader for Flink is separate from its reader for Spark. Older releases of it cannot read the change logs of a Merge-on-Read table, nor decimals and rows that are nested in other types.
signatures:
  - message: "Unexpected (?:cdc|CDC) file split infer case: (?<kind>\\w{1,30})"
    alone: true
    says: The change log reader does not know the case {kind}.
  - class: ClassCastException
    message: hudi\.table\.format\.cow\.vector\.\w{1,60} cannot be cast
    says: The reader cannot build a nested column.
steps:
  - do: Read with the newest Hudi bundle for your Flink release.
  - do: Until then, leave the nested column out of the query, or read the changes with `cdc.enabled=false`.
    otherJob: query
settled: source
sources:
  - https://github.com/apache/hudi/issues/10539
  - https://github.com/apache/hudi/pull/10247
  - Hudi's source, CdcInputFormat
examples:
  match:
    - |
      java.lang.AssertionError: Unexpected cdc file split infer case: LOG_FILE
    - |
      java.lang.ClassCastException: org.apache.hudi.table.format.cow.vector.ParquetDecimalVector cannot be cast to org.apache.flink.table.data.columnar.vector.writable.WritableColumnVector
  miss:
    - |
      java.lang.AssertionError: Unexpected mode
        at org.apache.hudi.table.format.cdc.CdcInputFormat.getRecordIterator(CdcInputFormat.java)
