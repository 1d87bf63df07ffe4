id: HUDI-RCA-186
title: Hive splits a Merge-on-Read table with the wrong input format
category: input/config
mechanism: Hudi's real-time reader needs splits that carry the log files. Hive's own combining input format makes plain ones, which shows in queries that start a job, such as a count.
signatures:
  - message: HoodieRealtimeRecordReader can only work on \w{0,20}Realtime(?:File)?Split
    says: The real-time reader was handed a split with no log files.
  - class: ClassCastException
    message: HoodieCombineRealtimeFileSplit cannot be cast|cannot be cast to (?:class )?\S{0,60}\.HoodieCombineRealtimeFileSplit
    says: Hive and Hudi's combining input format disagree on the kind of split.
steps:
  - do: In the Hive session, use Hudi's input format. Should that fail too, try `org.apache.hadoop.hive.ql.io.HiveInputFormat`.
    set: { hive.input.format: org.apache.hudi.hadoop.hive.HoodieCombineHiveInputFormat }
  - do: Meanwhile the `_ro` table answers, with the rows as of the last compaction.
settled: source
sources:
  - https://github.com/apache/hudi/issues/1735
  - https://github.com/apache/hudi/issues/2813
  - https://github.com/apache/hudi/issues/9353
  - https://github.com/apache/hudi/issues/5382
  - Hudi's source, HoodieParquetRealtimeInputFormat
examples:
  match:
    - |
      java.lang.IllegalArgumentException: HoodieRealtimeRecordReader can only work on RealtimeSplit and not with hdfs://nn/trips/a.parquet:0+4
    - |
      java.lang.ClassCastException: org.apache.hadoop.mapred.lib.CombineFileSplit cannot be cast to org.apache.hudi.hadoop.hive.HoodieCombineRealtimeFileSplit
  miss:
    - |
      java.io.IOException: java.lang.reflect.InvocationTargetException
        at org.apache.hudi.hadoop.realtime.HoodieParquetRealtimeInputFormat.getRecordReader(HoodieParquetRealtimeInputFormat.java)
