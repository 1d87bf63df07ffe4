id: HUDI-RCA-291
title: The metadata table has no bloom filter for a file
category: defect
mechanism: The bloom index was told to take its filters from the metadata table, and the index there lacks one of the table's files.
signatures:
  - class: HoodieIndexException
    message: Failed to get the bloom filter for
steps:
  - do: Read the filters from the data files' footers again.
    set: { hoodie.bloom.index.use.metadata: false }
  - do: Before you turn it back on, have the bloom filter index rebuilt, and enable it on every writer of the table.
    loss: The index is dropped first, and building it again takes a scan of the table.
    precondition: No writer reads its filters from the metadata table in the meantime.
    gate: destructive
needs: [writer-config]
sources:
  - https://github.com/apache/hudi/issues/9050
  - Hudi's source, HoodieMetadataBloomFilterProbingFunction
examples:
  match:
    - |
      org.apache.hudi.exception.HoodieIndexException: Failed to get the bloom filter for (2024,a1-0_1-0-0_20240101120000000.parquet)
  miss:
    - |
      org.apache.hudi.exception.HoodieIndexException: Error checking bloom filter index.
