id: HUDI-RCA-163
title: Hudi's HFile reader seeks backwards in an index
category: defect
mechanism: A block index may hold a key that sorts before the block's first row. Hudi's own HFile reader took a lookup between the two for a seek backwards. The file is sound.
signatures:
  - message: current lookup key is less than the current position of the cursor
    alone: true
steps:
  - do: Upgrade to 1.0.2 or later. The index needs no rebuild.
settled: source
fixes:
  - { version: 1.0.2, what: the reader allows for such keys }
sources:
  - https://github.com/apache/hudi/pull/13177
  - https://github.com/apache/hudi/pull/13179
  - Hudi's source, HFileReaderImpl.seekTo
examples:
  match:
    - |
      java.lang.IllegalStateException: The current lookup key is less than the current position of the cursor, i.e., backward seekTo
  miss:
    - |
      java.io.EOFException: Cannot seek after EOF
        at org.apache.hudi.io.hfile.HFileReaderImpl.seekTo(HFileReaderImpl.java)
