id: HUDI-RCA-246
title: Hive reads a Merge-on-Read table in vectorized mode
category: input/config
mechanism: Hudi's real-time reader hands Hive one row at a time, and Hive's vectorized execution passes it a batch to fill.
signatures:
  - class: ClassCastException
    message: VectorizedRowBatch cannot be cast to (?:class )?\S{1,40}\.ArrayWritable|ArrayWritable cannot be cast to (?:class )?\S{1,60}\.VectorizedRowBatch
steps:
  - do: Have the Hive session read row by row.
    set: { hive.vectorized.execution.enabled: false }
settled: source
sources:
  - https://github.com/apache/hudi/issues/4931
  - Hudi's source, RealtimeCompactedRecordReader
examples:
  match:
    - |
      java.lang.ClassCastException: org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch cannot be cast to org.apache.hadoop.io.ArrayWritable
        at org.apache.hudi.hadoop.realtime.RealtimeCompactedRecordReader.createValue(RealtimeCompactedRecordReader.java)
  miss:
    - |
      java.lang.ClassCastException: org.apache.hadoop.io.LongWritable cannot be cast to org.apache.hadoop.io.ArrayWritable
        at org.apache.hudi.hadoop.realtime.RealtimeCompactedRecordReader.next(RealtimeCompactedRecordReader.java)
