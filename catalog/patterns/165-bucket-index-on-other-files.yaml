id: HUDI-RCA-165
title: The bucket index meets files that were written without it
category: input/config
mechanism: The bucket index reads a bucket's number from the first eight characters of a file id. Files from another index, or from a bulk insert that ignored buckets, start with random ones.
signatures:
  - class: NumberFormatException
    message: 'For input string: "(?<prefix>[0-9a-f]{8})"'
    context: BucketIdentifier|BucketIndex|LazyIterableIterator
    says: The file id that starts with `{prefix}` has no bucket number.
    unless: KeyGenerator\.|Long\.parseLong
needs: [table, writer-config]
steps:
  - do: Go back to the index that the table was written with.
    set: { hoodie.index.type: that index }
    loss: If you choose a global index for a table that had none, the next write of a key deletes the rows that have the same key in other partitions.
    precondition: The earlier job's config shows which index that was.
    proof: leave-bucket-index
  - do: To move to buckets, write a new table with the bucket index from its first commit. Before 0.14, load it with insert or upsert, and not bulk_insert.
    gate: decision
sources:
  - https://github.com/apache/hudi/issues/6723
  - https://github.com/apache/hudi/issues/8906
  - https://github.com/apache/hudi/issues/11875
examples:
  match:
    - |
      java.lang.NumberFormatException: For input string: "d880d4ea"
        at org.apache.hudi.index.bucket.BucketIdentifier.bucketIdFromFileId(BucketIdentifier.java)
  miss:
    - |
      java.lang.NumberFormatException: For input string: "300MB"
        at org.apache.hudi.common.config.HoodieConfig.getLong(HoodieConfig.java)
    - |
      java.lang.NumberFormatException: For input string: "deadbeef"
        at org.apache.hudi.keygen.TimestampBasedAvroKeyGenerator.getPartitionPath(TimestampBasedAvroKeyGenerator.java)
        at org.apache.hudi.client.utils.LazyIterableIterator.next(LazyIterableIterator.java)
