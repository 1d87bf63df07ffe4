id: HUDI-RCA-017
title: Very wide values upset Parquet's page sizing
category: sizing/scale
mechanism: Parquet's encoder was asked to finish the same page twice. That happens when the first attempt failed, as when very wide string or JSON values exhaust the memory, and Hudi then closes the file. The width of the rows matters here, and the size of the table does not.
signatures:
  - class: IllegalArgumentException
    message: You cannot call toBytes\(\) more than once
    says: Parquet's encoder was asked to finish one page twice. An earlier error in the same task may be the trigger.
needs: [writer-config, executor-log]
steps:
  - do: Find the first exception of the same task in the executor's log. This message only follows it.
  - do: Halve the batch and try again.
  - do: In the long run, keep very large values out of the table's columns.
sources:
  - Apache Hudi's failure catalog (hudi-rca skill)
  - Hudi's source, AverageRecordSizeUtils
examples:
  match:
    - |
      java.lang.IllegalArgumentException: You cannot call toBytes() more than once without calling reset()
        at org.apache.hudi.io.HoodieCreateHandle.doWrite(HoodieCreateHandle.java)
  miss:
    - |
      java.lang.IllegalArgumentException: You cannot call toBytes() more than once without calling reset()
        at org.apache.spark.sql.execution.datasources.FileFormatWriter.write(FileFormatWriter.java)
