id: HUDI-RCA-019
title: The stream's provider throttles the reads
category: environment
mechanism: The job asks for more than each shard's quota. Closed shards are listed but add nothing, and monitoring probes draw on the same quota.
signatures:
  - class: ProvisionedThroughputExceededException|LimitExceededException
    context: services\.kinesis
    says: Kinesis refused a read for exceeding the shard's quota.
  - message: Kinesis throughput exceeded|Failed to list shards for
    causedBy: ThroughputExceeded|LimitExceeded
    says: Kinesis refused a request for exceeding its quota.
needs: [writer-config]
questions:
  - "How many shards are open, and how large is a record? `aws kinesis describe-stream-summary --stream-name STREAM` prints the open shards, and the stream's metric `IncomingBytes` divided by `IncomingRecords` is the size."
steps:
  - do: Poll the stream less often, for example once a second.
    counterIntuitive: Retrying harder spends the same quota.
  - do: Ask for fewer records in each request. The shard's byte limit, divided by the record size and the polls per second, gives the number.
    counterIntuitive: Smaller requests get more through.
  - do: Add shards, and see that they are open.
  - do: Slow the other readers of the same shards.
ladders: [L12]
sources:
  - Apache Hudi's failure catalog (hudi-rca skill)
examples:
  match:
    - |
      org.apache.hudi.utilities.exception.HoodieReadFromSourceException: Kinesis throughput exceeded for stream orders
    - |
      software.amazon.awssdk.services.kinesis.model.ProvisionedThroughputExceededException: Rate exceeded for shard shardId-000000000000
        at org.apache.hudi.utilities.streamer.StreamSync.readFromSource(StreamSync.java)
  miss:
    - |
      com.amazonaws.services.dynamodbv2.model.ProvisionedThroughputExceededException: Rate exceeded
        at org.apache.hudi.aws.transaction.lock.DynamoDBBasedLockProvider.tryLock(DynamoDBBasedLockProvider.java)
