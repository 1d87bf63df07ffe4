id: HUDI-RCA-145
title: A value is larger than Kryo's buffer
category: sizing/scale
mechanism: Kryo encodes each record or task result in one buffer, 64 MB at most by default.
generic: true
signatures:
  - message: "Buffer overflow\\. Available: \\d"
    context: "[Kk]ryo"
steps:
  - do: Raise Kryo's buffer, which can go to just under 2 GB. When that is not enough, the value itself must become smaller.
    set: { spark.kryoserializer.buffer.max: 512m }
settled: source
sources:
  - https://spark.apache.org/docs/latest/tuning.html
  - Spark's source, KryoSerializer
examples:
  match:
    - |
      com.esotericsoftware.kryo.KryoException: Buffer overflow. Available: 0, required: 1
  miss:
    - |
      com.esotericsoftware.kryo.KryoException: Buffer underflow.
