id: HUDI-RCA-120
title: Local disk is full or cannot be written
category: environment
mechanism: Spark's shuffles, Hudi's merge map and the S3A client's upload buffers all use the machine's own disk, each under its own setting.
generic: true
signatures:
  - class: HoodieIOException|IOException
    message: Unable to create ?:?\s?(?<folder>\S{1,500})
    context: ExternalSpillableMap|DiskMap
    says: Hudi cannot create its spill folder `{folder}`.
  - message: No space left on device|Could not find any valid local directory|ephemeral[- ](?:local )?storage
    context: org\.apache\.(?:spark|hudi|flink)|ExecutorLostFailure|kryo
    says: A local disk of the machine that threw this is full, or cannot be written.
    unless: hadoop\.ipc\.RemoteException
needs: [executor-log]
steps:
  - do: Check the free space and the permissions of {folder|the local folders} on the machine that failed.
  - do: Point every folder for local files at a writable volume with room. The buffer of S3A matters only for a job that uses it.
    set: { hoodie.memory.spillable.map.path: a larger volume, spark.local.dir: a larger volume, spark.hadoop.fs.s3a.buffer.dir: a larger volume }
    engines: [spark]
  - do: Give executors more disk, or use more of them so that each holds less.
sources:
  - https://github.com/apache/hudi/issues/8256
  - https://github.com/apache/hudi/issues/9154
  - https://github.com/apache/hudi/issues/10502
  - https://github.com/apache/hudi/issues/2946
examples:
  match:
    - |
      org.apache.hudi.exception.HoodieIOException: Unable to create :/tmp/hudi-BITCASK-85
        at org.apache.hudi.common.util.collection.ExternalSpillableMap.getDiskBasedMap(ExternalSpillableMap.java)
    - |
      com.esotericsoftware.kryo.KryoException: java.io.IOException: No space left on device
  miss:
    - |
      java.io.IOException: No space left on device
        at org.postgresql.core.PGStream.flush(PGStream.java)
