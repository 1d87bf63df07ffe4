id: HUDI-RCA-133
title: A log file is corrupt
category: defect
mechanism: The reader did not find a block where one should start. What damaged the file is not known from the reports.
signatures:
  - class: CorruptedLogFileException
  - message: Did not find the magic bytes at the start of the block
  - message: Invalid block byte type found
needs: [table]
steps:
  - do: Trace the log file with `hudi-rca table find`, and compare its size with what the commit recorded.
  - do: Bring it back from a storage version. Failing that, restore to a savepoint before that commit and ingest again.
    loss: Every commit after that instant is undone, and its rows are deleted.
    precondition: All writers are stopped, and the source still has the data of those commits.
    gate: destructive
    proof: restore
sources:
  - https://github.com/apache/hudi/issues/1202
  - https://github.com/apache/hudi/issues/2692
examples:
  match:
    - |
      org.apache.hudi.exception.CorruptedLogFileException: HoodieLogFile{pathStr='a'} could not be read. Did not find the magic bytes at the start of the block
    - |
      java.lang.IllegalArgumentException: Invalid block byte type found 1163018581
        at org.apache.hudi.common.table.log.HoodieLogFileReader.tryReadBlockType(HoodieLogFileReader.java)
  miss:
    - |
      org.apache.hudi.exception.HoodieException: Exception when reading log file
