id: HUDI-RCA-014
title: The index lookup ran out of memory
category: sizing/scale
mechanism: The lookup has too few tasks for its keys, or a few tasks get most of them. With a bloom index, random keys multiply the work, since every file's key range matches.
signatures:
  - class: OutOfMemoryError
    frame: hudi\.index\.(?:bloom|simple)\.|HoodieKeyLookupHandle|HoodieKeyLocationFetchHandle
    says: An executor ran out of heap in the index lookup.
    unless: OutOfMemoryError:\s(?:Metaspace|Compressed class|Direct|Cannot reserve|[Uu]nable to create)
  - message: Java heap space|GC overhead limit|[Ee]xit (?:code|status):? (?:is )?(?:52|137)\b|exited with code (?:52|137)\b|exceeding (?:physical )?memory limits|OOMKilled
    phases: [index-lookup]
    unless: ExternalSpillableMap|LogRecordScanner|HoodieBackedTableMetadata|ephemeral[- ](?:local )?storage
    says: An executor ran out of memory in the index lookup.
  - class: OutOfMemoryError
    message: Java heap space|GC overhead limit
    frame: KryoDeserializationStream\.read
    context: (?:ExternalSorter\.insertAll|BlockStoreShuffleReader\.read)\(
    unless: Error upserting bucketType|AvroPayload\$|SpillableMap|LogRecordScanner|BoundedInMemory|SimpleExecutor|(?:Merge|Append|Create)Handle|BulkInsert|Clustering|[Cc]lean
    phases: [unknown, workload-profile]
    confidence: low
    says: An executor ran out of heap while it sorted a shuffle. No frame names the step, and in an upsert that is usually the lookup.
  - class: OutOfMemoryError
    frame: ExternalSorter\.insertAll|BlockStoreShuffleReader
    phases: [unknown, workload-profile]
    rank: candidate
needs: [writer-config, event-log]
steps:
  - do: Split the input into more partitions, since the lookup inherits them.
    engines: [spark]
    when: even
  - do: When HoodieStreamer reads from Kafka, have it split the topic into more partitions.
    set: { hoodie.streamer.source.kafka.minPartitions: higher }
    engines: [spark]
    when: even
  - do: Give the lookup more and smaller tasks.
    engines: [spark]
    when: bloom-index
    set: { hoodie.bloom.index.parallelism: higher, hoodie.bloom.index.keys.per.bucket: lower }
    counterIntuitive: Fewer keys per bucket means less in each task. Raising it makes things worse.
  - do: For skew from random keys, sort by file and key. Both settings are needed.
    engines: [spark]
    when: bloom-index
    since: 1.0.2
    set: { hoodie.bloom.index.fileid.key.sorting.enable: true, hoodie.bloom.index.bucketized.checking: false }
  - do: Give the join more tasks, and keep the cached input on disk.
    engines: [spark]
    when: simple-index
    set: { hoodie.simple.index.parallelism: higher, hoodie.simple.index.input.storage.level: DISK_ONLY }
  - do: When the failing frame is `ExternalSorter`, spill sooner.
    set: { spark.shuffle.spill.numElementsForceSpillThreshold: 100000 }
  - do: Only then add memory, or plan a move to the record or bucket index, whose cost does not grow with the table. The record index needs keys that are unique across partitions, and the bucket index needs a new table.
ladders: [L2]
sources:
  - https://github.com/apache/hudi/issues/1491
  - https://github.com/apache/hudi/issues/11960
  - https://github.com/apache/hudi/issues/12116
examples:
  match:
    - |
      java.lang.OutOfMemoryError: Java heap space
        at org.apache.hudi.index.bloom.HoodieBloomIndexCheckFunction.computeNext(HoodieBloomIndexCheckFunction.java)
    - |
      org.apache.hudi.exception.HoodieUpsertException: Failed to upsert for commit time 20200406120000
      Caused by: java.lang.OutOfMemoryError: Java heap space
        at org.apache.spark.serializer.KryoDeserializationStream.readObject(KryoDeserializationStream.java)
        at org.apache.spark.util.collection.ExternalSorter.insertAll(ExternalSorter.java)
  miss:
    - |
      java.lang.OutOfMemoryError: Java heap space
        at com.esotericsoftware.kryo.io.Input.readString(Input.java)
        at org.apache.spark.util.collection.ExternalSorter.insertAll(ExternalSorter.java)
    - |
      java.lang.OutOfMemoryError: unable to create new native thread
        at org.apache.hudi.index.bloom.HoodieBloomIndex.lookupIndex(HoodieBloomIndex.java)
