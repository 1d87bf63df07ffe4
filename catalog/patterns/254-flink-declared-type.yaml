id: HUDI-RCA-254
title: A Flink table is declared with other columns than its files have
category: input/config
mechanism: Flink reads each Parquet file with the types of the CREATE TABLE statement, and does not convert. The statement was written by hand, or another engine wrote the files.
signatures:
  - class: IllegalArgumentException
    message: ^Unexpected type(?::| exception\.)
    frame: hudi\.table\.format\.cow\.
  - message: "Required column is missing in data file\\. Col: \\[(?<column>[^\\]]{1,200})"
    frame: hudi\.table\.format\.cow\.
    says: "`{column}` is declared NOT NULL, and a file lacks it."
steps:
  - do: Compare the statement with the table's own schema, and declare the same names, types and timestamp precisions.
  - do: Or take the table from Hudi's catalog, so that nothing is declared twice.
settled: source
sources:
  - https://github.com/apache/hudi/pull/10497
  - Hudi's source, Flink's ParquetSplitReaderUtil
examples:
  match:
    - |
      java.lang.IllegalArgumentException: Unexpected type exception. Primitive type: INT64. Field type: INTEGER.
        at org.apache.hudi.table.format.cow.ParquetSplitReaderUtil.createWritableColumnVector(ParquetSplitReaderUtil.java)
    - |
      java.io.IOException: Required column is missing in data file. Col: [city]
        at org.apache.hudi.table.format.cow.vector.reader.ParquetColumnarRowSplitReader.checkSchema(ParquetColumnarRowSplitReader.java)
  miss:
    - |
      java.lang.IllegalArgumentException: Unexpected type: INT64
        at org.apache.flink.formats.parquet.vector.ParquetSplitReaderUtil.createWritableColumnVector(ParquetSplitReaderUtil.java)
