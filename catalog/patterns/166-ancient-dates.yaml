id: HUDI-RCA-166
title: Spark refuses to encode very old dates for Hudi
category: input/config
mechanism: Spark's Avro encoder will not choose a calendar for dates before 1582 or timestamps before 1900.
signatures:
  - class: SparkUpgradeException
    message: writing dates before 1582-10-15[\s\S]{0,100}\sinto Avro
    alone: true
steps:
  - do: Choose a calendar, and restart the application, since Hudi can keep using the encoder that failed. Before Spark 3.2 the key starts with `spark.sql.legacy.avro`.
    engines: [spark]
    set: { spark.sql.avro.datetimeRebaseModeInWrite: CORRECTED }
    loss: Dates before 1582 shift by up to ten days for a reader that assumes the other calendar.
    precondition: Spark 3 or later reads the table. For Spark 2 or an old Hive, take LEGACY.
    proof: choose-avro-calendar
  - do: See whether those dates are placeholders, such as 0001-01-01, that should be null.
settled: source
fixes:
  - { version: 0.14.0, what: the calendar defaults to CORRECTED }
sources:
  - https://github.com/apache/hudi/issues/6403
  - https://github.com/apache/hudi/pull/8764
  - Hudi's source, AvroSerializer
examples:
  match:
    - |
      org.apache.spark.SparkUpgradeException: You may get a different result due to the upgrading of Spark 3.0: writing dates before 1582-10-15 or timestamps before 1900-01-01T00:00:00Z into Avro files can be dangerous
        at org.apache.hudi.AvroConversionUtils.createInternalRowToAvroConverter(AvroConversionUtils.java)
    - |
      org.apache.spark.SparkUpgradeException: [INCONSISTENT_BEHAVIOR_CROSS_VERSION.WRITE_ANCIENT_DATETIME] You may get a different result due to the upgrading to Spark >= 3.0:
      writing dates before 1582-10-15 or timestamps before 1900-01-01T00:00:00Z
      into Avro files can be dangerous
        at org.apache.hudi.AvroConversionUtils$.createInternalRowToAvroConverter(AvroConversionUtils.java)
  miss:
    - |
      org.apache.spark.SparkUpgradeException: You may get a different result due to the upgrading of Spark 3.0: writing dates before 1582-10-15 or timestamps before 1900-01-01T00:00:00Z into Avro files can be dangerous
        at org.apache.spark.sql.avro.AvroOutputWriter.write(AvroOutputWriter.java)
