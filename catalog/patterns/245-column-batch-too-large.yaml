id: HUDI-RCA-245
title: A batch of one column outgrows Spark's vectorized reader
category: sizing/scale
mechanism: Spark's vectorized reader holds 4,096 values of a column in one array. With very long strings that passes 2 GB, or the free memory.
generic: true
signatures:
  - message: Cannot reserve additional contiguous bytes in the vectorized reader
    unless: OutOfMemoryError
steps:
  - do: Read fewer rows at a time.
    set: { spark.sql.parquet.columnarReaderBatchSize: "256" }
  - do: When that is not enough, turn the vectorized reader off.
    engines: [spark]
    set: { spark.sql.parquet.enableVectorizedReader: false }
settled: source
sources:
  - https://github.com/apache/hudi/issues/9129
  - Spark's source, WritableColumnVector
examples:
  match:
    - |
      java.lang.RuntimeException: Cannot reserve additional contiguous bytes in the vectorized reader (integer overflow).
  miss:
    - |
      java.lang.OutOfMemoryError: Cannot reserve 1024 bytes of direct buffer memory
