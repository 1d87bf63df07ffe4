id: HUDI-RCA-265
title: The storage client refuses a seek to the end of a log file
category: environment
mechanism: Older Hudi releases seek to the end of each log block. Some clients, such as that of GCS, throw when this is the end of the file. A file that is cut short gives the same error.
signatures:
  - class: EOFException|IOException
    message: Invalid seek offset|Cannot seek (?:after EOF|to \d)|Attempted to seek or read past the end
    frame: hudi\.common\.table\.log\.
    confidence: medium
steps:
  - do: When the position in the message is the file's size, the file is sound. Read it with a newer Hudi release.
  - do: When it is larger, the file is cut short or still being written. Trace it with `hudi-rca table find`.
settled: source
sources:
  - https://github.com/apache/hudi/issues/2367
  - https://github.com/apache/hudi/issues/2230
  - https://github.com/apache/hudi/pull/4897
  - https://github.com/apache/hudi/pull/12393
  - Hudi's source, HoodieLogFileReader
examples:
  match:
    - |
      java.io.EOFException: Invalid seek offset: position value (18631040) must be between 0 and 18631040
        at org.apache.hudi.common.table.log.block.HoodieLogBlock.safeSeek(HoodieLogBlock.java)
  miss:
    - |
      java.io.EOFException: Cannot seek after EOF
        at org.apache.hudi.common.util.ParquetUtils.readMetadata(ParquetUtils.java)
