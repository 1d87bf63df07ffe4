id: HUDI-RCA-297
title: A query filters on a partition that does not exist
category: defect
mechanism: With no metadata table, Hudi builds a folder's name from the filter and lists it. Some releases do not allow for the folder being absent.
signatures:
  - class: FileNotFoundException
    message: ^File (?<folder>\S{1,500}=[^\s/]{1,200}) does not exist
    frame: FileSystemBackedTableMetadata\.lambda\$getPartitionPathWithPathPrefix
    confidence: medium
    says: "`{folder}` is not there."
steps:
  - do: Have the query list all partitions and filter them afterwards.
    set: { hoodie.datasource.read.file.index.listing.partition-path-prefix.analysis.enabled: false }
settled: source
fixes:
  - { version: 1.0.0, what: a folder that is absent counts as empty }
sources:
  - https://github.com/apache/hudi/pull/8402
  - Hudi's source, FileSystemBackedTableMetadata
examples:
  match:
    - |
      java.io.FileNotFoundException: File file:/lake/trips/day=x does not exist
        at org.apache.hudi.metadata.FileSystemBackedTableMetadata.lambda$getPartitionPathWithPathPrefix$f0540b37$1(FileSystemBackedTableMetadata.java)
  miss:
    - |
      java.io.FileNotFoundException: File file:/lake/trips does not exist
        at org.apache.hudi.metadata.FileSystemBackedTableMetadata.lambda$getPartitionPathWithPathPrefix$f0540b37$1(FileSystemBackedTableMetadata.java)
