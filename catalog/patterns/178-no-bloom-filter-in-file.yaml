id: HUDI-RCA-178
title: A base file has no bloom filter for the index to read
category: input/config
mechanism: The bloom index reads a filter and a key range from each file's footer. Files written under another index, or without Hudi's meta columns, may have neither.
signatures:
  - message: Could not find index in (?:Parquet|ORC) footer|BloomFilter missing for
    alone: true
  - message: Could not read min/max record key out of footer
    alone: true
needs: [writer-config, table]
steps:
  - do: Use the simple index, which reads the keys themselves.
    when: partition-scoped-index
    set: { hoodie.index.type: SIMPLE }
    loss: In place of a global index, it would store a row twice when its partition value changes.
    precondition: The index in use is BLOOM, and not GLOBAL_BLOOM.
    proof: bloom-to-simple
  - do: Use the global simple index, which reads the keys themselves.
    when: global-index
    set: { hoodie.index.type: GLOBAL_SIMPLE }
    loss: In place of an index that is not global, it would delete rows that have the same key in other partitions.
    precondition: The index in use is GLOBAL_BLOOM.
    proof: global-bloom-to-global-simple
  - do: To keep the bloom index, rewrite the files with it on, as clustering does.
sources:
  - Hudi's source, ParquetUtils
examples:
  match:
    - |
      org.apache.hudi.exception.MetadataNotFoundException: Could not find index in Parquet footer. Looked for key hoodie_min_record_key in /t/a.parquet
    - |
      org.apache.hudi.exception.HoodieException: Could not read min/max record key out of footer correctly from /t/p/a.parquet. read) : {}
  miss:
    - |
      org.apache.hudi.exception.HoodieIndexException: Error checking bloom filter index.
