id: HUDI-RCA-005
title: The timestamp key generator cannot parse the partition field
category: input/config
mechanism: The timestamp key generator parses each partition value with the configured input format, and a value does not have that format. Typical causes are a change in precision, a trailing Z, or a move from epoch numbers to ISO-8601.
signatures:
  - message: 'Unable to parse input partition field ?: ?(?!1(?:\s|$))(?<value>[^\n]{1,100})'
    causedBy: IllegalArgument|IllegalFieldValue|Parse|NumberFormat|HoodieNotSupported
    alone: true
    says: The partition value `{value}` does not have the configured format.
  - message: 'Unable to parse input partition field ?: ?1(?:\s|$)'
    causedBy: .
    alone: true
    variant: "null"
    says: The partition field is null in some row. The `1` in the message is Hudi's stand-in for null.
  - message: Failed to properly format partition-path \((?<value>[^)]{0,100})\)
    alone: true
    causedBy: IllegalArgument|IllegalFieldValue|Parse|NumberFormat|HoodieNotSupported
    says: The partition value `{value}` does not have the configured format.
  - class: IllegalArgumentException
    message: 'Invalid format: "(?<value>[^"]{0,100})"'
    frame: TimestampBased\w{0,10}KeyGenerator
    rank: fallback
    says: The partition value `{value}` does not have the configured format.
  - class: HoodieNotSupportedException
    message: "Unexpected type for partition field: (?<type>\\S{1,200})"
    alone: true
    rank: fallback
    says: The key generator cannot take a `{type}` as the partition value.
  - message: (?<key>hoodie\.[\w.]{1,100}) is not specified but scalar
    says: The partition value is a number, and `{key}` does not give its unit.
needs: [writer-config]
steps:
  - do: Find the rows whose partition field is null, and give them a value before the write.
    variants: ["null"]
  - do: Convert {value|the partition value} in the batch to the format that `hoodie.keygen.timebased.input.dateformat` gives.
  - do: For a new table, make the input format describe the value instead. An existing table has stored its formats and can reject a change, and a new output format would move every partition path.
    set: { hoodie.keygen.timebased.input.dateformat: the format of the value }
repro: unparsed-timestamp
sources:
  - https://github.com/apache/hudi/issues/4946
  - https://github.com/apache/hudi/issues/8878
  - https://github.com/apache/hudi/issues/1920
  - https://github.com/apache/hudi/issues/10823
reproduced: [0.15.0, 1.2.0]
examples:
  match:
    - |
      org.apache.hudi.exception.HoodieKeyGeneratorException: Unable to parse input partition field: 31.12.2025
      Caused by: java.lang.IllegalArgumentException: Invalid format: "31.12.2025" is malformed at ".12.2025"
    - |
      java.lang.RuntimeException: hoodie.keygen.timebased.timestamp.scalar.time.unit is not specified but scalar it supplied as time value
    - |
      org.apache.hudi.exception.HoodieKeyGeneratorException: Unable to parse input partition field :1
      Caused by: java.lang.RuntimeException: hoodie.deltastreamer.keygen.timebased.timestamp.scalar.time.unit is not specified but scalar it supplied as time value
    - |
      org.apache.hudi.exception.HoodieKeyGeneratorException: Failed to properly format partition-path (2019-12-19T11:43:31)
    - |
      java.lang.IllegalArgumentException: Invalid format: "2019-12-19T11:43:31" is malformed at "T11:43:31"
        at org.apache.hudi.keygen.TimestampBasedAvroKeyGenerator.getPartitionPath(TimestampBasedAvroKeyGenerator.java)
    - |
      org.apache.hudi.exception.HoodieNotSupportedException: Unexpected type for partition field: java.sql.Timestamp
  miss:
    - |
      java.lang.IllegalArgumentException: Invalid format: "2015-04-25 00:00:00" is malformed at " 00:00:00"
        at org.joda.time.format.DateTimeFormatter.parseDateTime(DateTimeFormatter.java)
