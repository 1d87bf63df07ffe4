id: HUDI-RCA-192
title: A Parquet file's pages or footer do not parse
category: environment
mechanism: The file has its closing bytes, but what lies before them is damaged, as after a write on a failing node. Rarely the file is sound and the reader's stream is at fault.
signatures:
  - message: can not read class \S{0,40}parquet\.format\.(?<part>PageHeader|FileMetaData)|could not verify page integrity
    causedBy: TProtocolException
    unless: Socket\w{0,10}Exception|Connection reset|Timeout|Stream (?:is )?closed
    says: Parquet cannot parse a {part}.
  - message: "corrupted file: the footer index is not within the file"
  - class: ParquetDecodingException
    message: ^Can't read value in column|^Failed to read \d{1,12} bytes|^could not (?:decompress|read) page
    causedBy: IndexOutOfBounds|EOFException|BufferUnderflow|ZipException|Reading past RLE
    unless: Socket|Connection reset|incompatible types
    rank: fallback
    confidence: medium
needs: [table, executor-log]
steps:
  - do: Take the file's name from the executor's log, and read it with another Parquet tool. When that works, suspect the reader or the storage client.
  - do: When it is damaged, bring it back from a storage version or a backup, or write its partition again from the source with `insert_overwrite`.
    loss: Writing the partition again replaces all its rows, so any that the source no longer has are lost.
    precondition: The writers are stopped, and the source still has every row of that partition.
    gate: decision
    proof: replace-damaged-file
reproduced: [0.15.0, 1.2.0]
sources:
  - https://github.com/apache/hudi/issues/9727
  - https://github.com/apache/hudi/issues/2812
  - https://github.com/apache/hudi/pull/6816
  - https://github.com/apache/hudi/issues/11708
examples:
  match:
    - |
      java.io.IOException: can not read class org.apache.parquet.format.PageHeader: Required field 'uncompressed_page_size' was not found
        at org.apache.hudi.common.util.ParquetReaderIterator.hasNext(ParquetReaderIterator.java)
    - |
      java.lang.RuntimeException: corrupted file: the footer index is not within the file: -4
        at org.apache.hudi.HoodieSparkSqlWriter$.write(HoodieSparkSqlWriter.java)
    - |
      org.apache.parquet.io.ParquetDecodingException: Can't read value in column [fare] optional float fare at value 204757 out of 463825
        at org.apache.hudi.common.util.ParquetReaderIterator.hasNext(ParquetReaderIterator.java)
      Caused by: java.lang.ArrayIndexOutOfBoundsException
  miss:
    - |
      java.io.IOException: can not read class org.apache.parquet.format.PageHeader: Required field 'uncompressed_page_size' was not found
        at org.apache.iceberg.hadoop.HadoopTableOperations.refresh(HadoopTableOperations.java)
