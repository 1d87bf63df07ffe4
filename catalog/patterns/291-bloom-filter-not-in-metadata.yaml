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
  - do: Before you turn it back on, have the whole metadata table rebuilt, and enable the bloom filter index on every writer of the table.
    counterIntuitive: On Hudi 0.15, turning only the index off and on again leaves it incomplete.
    loss: Every index in the metadata table is dropped, and building them again takes a scan of the table.
    precondition: All writers are stopped, and none reads its filters from the metadata table until it is built again.
    gate: destructive
    proof: rebuild-bloom-filters
needs: [writer-config]
reproduced: [0.15.0, 1.2.0]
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
