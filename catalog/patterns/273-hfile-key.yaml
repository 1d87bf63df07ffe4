id: HUDI-RCA-273
title: An HFile cannot hold one of its keys
category: defect
mechanism: The metadata table stores partition paths and record keys as the keys of HFiles. Such a key must be neither empty nor huge, and the keys must come in byte order. The HFile writer of Hudi 1.1 also wrote the length of a key of 126 bytes or more in a form that readers misread.
signatures:
  - class: NegativeArraySizeException
    frame: hudi\.io\.hfile\.HFileRootIndexBlock\.
    says: The file's index has a long key whose length cannot be read back.
    variant: long-key
  - message: Added a key not lexically larger than previous|Insert/Update not in sorted order
    says: Keys reached the file out of order.
  - message: "^(?:Key|Row) length(?: is 0|=-?\\d| \\d{1,9} >| <)"
    frame: HFile
    says: A key is empty or too long.
steps:
  - do: Look for partition values or record keys that are empty, very long or not ASCII.
  - do: Let queries list files from storage for now, with `hoodie.metadata.enable=false` on the query alone.
    otherJob: query
    loss: A writer that gets this setting deletes the metadata table with all its indexes.
    precondition: It is set on the query alone, and not in a session or a defaults file that writers share.
    proof: query-without-metadata-table
  - do: When a long key cannot be read back, write with Hudi 1.2.0 or later. Files that were already written stay as they are.
    variants: [long-key]
settled: source
sources:
  - https://github.com/apache/hudi/issues/18450
  - https://github.com/apache/hudi/pull/18465
  - https://github.com/apache/hudi/issues/3688
  - Hudi's source, HFileRootIndexBlock
examples:
  match:
    - |
      java.lang.NegativeArraySizeException: -110
        at org.apache.hudi.io.hfile.HFileRootIndexBlock.readBlockIndexEntry(HFileRootIndexBlock.java)
    - |
      java.io.IOException: Added a key not lexically larger than previous.
        at org.apache.hudi.io.storage.HoodieHFileWriter.writeAvro(HoodieHFileWriter.java)
    - |
      java.lang.IllegalArgumentException: Row length is 0
        at org.apache.hudi.io.storage.HoodieHFileWriter.writeAvro(HoodieHFileWriter.java)
  miss:
    - |
      java.lang.NegativeArraySizeException: -110
        at org.apache.hudi.common.util.SerializationUtils.deserialize(SerializationUtils.java)
