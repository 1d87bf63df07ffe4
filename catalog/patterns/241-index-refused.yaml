id: HUDI-RCA-241
title: Hudi refuses to create this index
category: input/config
mechanism: A secondary or expression index takes one existing column of a simple type, a secondary one needs the record index, and no index can be built twice.
signatures:
  - message: "Cannot create \\w{1,20} index '|Only one column can be indexed|[Ii]ndex already exists: |Following partitions already exist or inflight|Not all index types are valid"
    context: Index\w{0,30}(?:Utils|Client|Manager|Executor|Exception)
  - message: "Indexing for metadata partition: \\S{1,100} is not enabled|No partitions to index for instant|No requested index instant found"
    alone: true
steps:
  - do: See in `.hoodie/hoodie.properties` which indexes are built (`hoodie.table.metadata.partitions`) and which are still being built (the same key with `.inflight`). Then supply what the message asks for.
settled: source
sources:
  - Hudi's source, HoodieIndexUtils and RunIndexActionExecutor
examples:
  match:
    - |
      org.apache.hudi.exception.HoodieMetadataIndexException: Index already exists: by_city
    - |
      org.apache.hudi.exception.HoodieIndexException: Indexing for metadata partition: column_stats is not enabled
  miss:
    - |
      org.apache.hudi.exception.HoodieIndexException: Error checking bloom filter index.
