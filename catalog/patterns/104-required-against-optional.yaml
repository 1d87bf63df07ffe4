id: HUDI-RCA-104
title: A column is required in the reader's schema and optional in a file
category: input/config
mechanism: Parquet refuses to read an optional column as a required one. Flink declares key columns as required and Spark writes them as optional, so this mostly happens when both engines write or cluster one table.
signatures:
  - class: ParquetDecodingException
    message: 'incompatible types: required \w{1,30} (?<column>\S{1,200})[^\n]{0,100} != optional'
    alone: true
    says: "`{column}` is required in the reader's schema and optional in the file."
needs: [schemas, table]
steps:
  - do: Declare {column|the column} as nullable in the job that fails, or give it the same nullability in every engine.
  - do: Otherwise let one engine both write and cluster the table.
sources:
  - https://github.com/apache/hudi/issues/12561
  - https://github.com/apache/hudi/issues/8685
  - https://github.com/apache/hudi/issues/13217
  - https://github.com/apache/hudi/issues/18329
examples:
  match:
    - |
      org.apache.parquet.io.ParquetDecodingException: The requested schema is not compatible with the file schema. incompatible types: required binary id (STRING) != optional binary id (STRING)
        at org.apache.hudi.common.util.ParquetReaderIterator.hasNext(ParquetReaderIterator.java)
  miss:
    - |
      org.apache.parquet.io.ParquetDecodingException: Can not read value at 0 in block -1
        at org.apache.hudi.common.util.ParquetReaderIterator.hasNext(ParquetReaderIterator.java)
