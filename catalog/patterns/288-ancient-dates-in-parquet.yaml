id: HUDI-RCA-288
title: Spark refuses very old dates in Parquet
category: input/config
mechanism: Spark will not choose a calendar for dates before 1582 or timestamps before 1900. Hudi's Avro writer does not note in a file which one it used, and its row writer asks Spark.
signatures:
  - class: SparkUpgradeException
    message: (?<verb>reading|writing) dates before 1582-10-15[\s\S]{0,100}\s(?:from|into) Parquet
    says: Spark stopped while {verb} such a value.
steps:
  - do: Set the `RebaseMode` key that the message names to CORRECTED, or to LEGACY for files that Spark 2 or an old Hive wrote or reads.
    engines: [spark]
    loss: With the wrong calendar, dates before 1582 shift by up to ten days.
    precondition: You know which engines wrote the files and which read them.
    proof: choose-parquet-calendar
  - do: See whether those dates are placeholders, such as 0001-01-01, that should be null.
settled: source
sources:
  - Spark's source, DataSourceUtils
examples:
  match:
    - |
      org.apache.spark.SparkUpgradeException: You may get a different result due to the upgrading of Spark 3.0: reading dates before 1582-10-15 or timestamps before 1900-01-01T00:00:00Z from Parquet files can be ambiguous
        at org.apache.hudi.HoodieMergeOnReadRDD.compute(HoodieMergeOnReadRDD.java)
  miss:
    - |
      org.apache.spark.SparkUpgradeException: You may get a different result due to the upgrading of Spark 3.0: Fail to parse '2021-1-1' in the new parser.
        at org.apache.hudi.HoodieMergeOnReadRDD.compute(HoodieMergeOnReadRDD.java)
