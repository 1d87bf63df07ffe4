id: HUDI-RCA-180
title: Hive cannot read Hudi's timestamps
category: defect
mechanism: Hudi stores a timestamp as a 64-bit number. Hive expects its own form wherever the catalog says `timestamp`, and older Hudi readers do not convert.
signatures:
  - class: ClassCastException
    message: LongWritable cannot be cast to (?:class )?\S{1,60}TimestampWritable|TimestampWritable(?:V2)? cannot be cast to (?:class )?\S{1,60}LongWritable
    alone: true
steps:
  - do: Give Hive a `hudi-hadoop-mr-bundle` of 0.14 or later, which converts timestamps. Or declare the column as `bigint`, and convert it in the query.
settled: source
sources:
  - https://github.com/apache/hudi/issues/2869
  - https://github.com/apache/hudi/issues/7475
  - https://github.com/apache/hudi/issues/7724
  - https://github.com/apache/hudi/issues/2544
  - https://github.com/apache/hudi/pull/11898
  - Hudi's source, HoodieTimestampAwareParquetInputFormat
examples:
  match:
    - |
      java.lang.ClassCastException: org.apache.hadoop.io.LongWritable cannot be cast to org.apache.hadoop.hive.serde2.io.TimestampWritableV2
        at org.apache.hudi.hadoop.realtime.HoodieRealtimeRecordReader.next(HoodieRealtimeRecordReader.java)
  miss:
    - |
      java.lang.ClassCastException: org.apache.hadoop.io.LongWritable cannot be cast to org.apache.hadoop.hive.serde2.io.TimestampWritableV2
        at org.apache.hadoop.hive.ql.exec.FetchTask.fetch(FetchTask.java)
