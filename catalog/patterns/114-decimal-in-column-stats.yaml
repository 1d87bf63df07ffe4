id: HUDI-RCA-114
title: A decimal is too wide for the column statistics
category: defect
mechanism: Column statistics hold decimals as (30,15), so a value with more than 15 digits on either side of the point does not fit. The table's schema is not at fault.
signatures:
  - class: AvroTypeException
    message: Cannot encode decimal with
    frame: tryUpcastDecimal|ColumnStats|HoodieMetadataPayload|wrapValueIntoAvro|HoodieTableMetadataUtil
steps:
  - do: Index only the other columns.
    set: { hoodie.metadata.index.column.stats.column.list: the columns that queries filter by but for this one }
  - do: Or turn the index off.
    set: { hoodie.metadata.index.column.stats.enable: false }
    loss: Hudi deletes the index when it is turned off, so queries can no longer skip files by it.
    precondition: No writer has `hoodie.bloom.index.use.metadata` on.
    gate: decision
    proof: column-stats-off
fixes:
  - { version: 1.0.2, what: wide decimals no longer fail the statistics }
settled: source
sources:
  - https://github.com/apache/hudi/pull/13097
  - https://github.com/apache/hudi/issues/7732
  - Hudi's source, HoodieTableMetadataUtil.isColumnTypeSupported
examples:
  match:
    - |
      org.apache.avro.AvroTypeException: Cannot encode decimal with precision 34 as max precision 30
        at org.apache.hudi.metadata.HoodieMetadataPayload.createColumnStatsRecord(HoodieMetadataPayload.java)
  miss:
    - |
      org.apache.avro.AvroTypeException: Cannot encode decimal with precision 15 as max precision 14
        at org.apache.hudi.avro.HoodieAvroUtils.rewritePrimaryType(HoodieAvroUtils.java)
