id: HUDI-RCA-223
title: Hive cannot parse the columns that Hudi's reader asks for
category: defect
mechanism: A count needs no column, so Hive's list of them is empty. Hudi's real-time reader appends its own, which leaves an empty entry that some Hive releases cannot parse.
signatures:
  - class: NumberFormatException
    message: 'For input string: ""'
    frame: ColumnProjectionUtils\.getReadColumnIDs
steps:
  - do: Count a column, such as `count(_hoodie_record_key)`, or give Hive the newest `hudi-hadoop-mr-bundle`.
settled: source
sources:
  - https://github.com/apache/hudi/issues/2204
  - Hudi's source, HoodieRealtimeInputFormatUtils.cleanProjectionColumnIds
examples:
  match:
    - |
      java.lang.NumberFormatException: For input string: ""
        at org.apache.hadoop.hive.serde2.ColumnProjectionUtils.getReadColumnIDs(ColumnProjectionUtils.java)
        at org.apache.hudi.hadoop.HoodieParquetInputFormat.getRecordReader(HoodieParquetInputFormat.java)
  miss:
    - |
      java.lang.NumberFormatException: For input string: ""
        at org.apache.hadoop.hive.serde2.ColumnProjectionUtils.getReadColumnIDs(ColumnProjectionUtils.java)
