id: HUDI-RCA-219
title: Hive has another type for a column than the files do
category: input/config
mechanism: Hive reads a file with the types in its catalog, and does not convert. The table was declared by hand or by another engine, or a column changed without a sync.
signatures:
  - class: ClassCastException
    message: \.(?!Null)(?<found>\w{1,30})Writable(?:V2)? cannot be cast to (?:class )?\S{1,60}\.(?<wanted>\w{1,30})Writable
    rank: fallback
    says: A value is {found} in a file and {wanted} in the catalog.
  - class: UnsupportedOperationException
    message: ETypeConverter|Cannot inspect org\.apache\.hadoop\.
    confidence: medium
needs: [table]
steps:
  - do: Compare Hive's DESCRIBE with the table's own schema, and let Hudi's sync define the catalog table.
sources:
  - https://github.com/apache/hudi/issues/8838
  - https://github.com/apache/hudi/issues/9222
examples:
  match:
    - |
      java.lang.ClassCastException: org.apache.hadoop.io.IntWritable cannot be cast to org.apache.hadoop.io.LongWritable
        at org.apache.hudi.hadoop.realtime.HoodieRealtimeRecordReader.next(HoodieRealtimeRecordReader.java)
    - |
      java.lang.UnsupportedOperationException: Cannot inspect org.apache.hadoop.io.IntWritable
        at org.apache.hudi.hadoop.realtime.HoodieRealtimeRecordReader.next(HoodieRealtimeRecordReader.java)
  miss:
    - |
      java.lang.ClassCastException: org.apache.hadoop.io.IntWritable cannot be cast to org.apache.hadoop.io.LongWritable
        at org.apache.hadoop.hive.ql.exec.FetchTask.fetch(FetchTask.java)
