id: HUDI-RCA-232
title: Hudi does not know the path's scheme
category: environment
mechanism: Hudi keeps a list of the storage schemes whose behaviour it knows, and writes to no other, even where Hadoop can.
signatures:
  - message: (?:BlockAlignedAvroParquetWriter does not support scheme |^Unsupported scheme :)(?<scheme>[\w.-]{1,30})(?![\w.,-])
    says: "`{scheme}` is not on the list."
steps:
  - do: Reach the store by a scheme that Hudi lists, such as `s3a` for one that speaks S3, or see whether a newer release lists {scheme|yours}.
settled: source
sources:
  - Hudi's source, StorageSchemes
examples:
  match:
    - |
      java.lang.IllegalArgumentException: BlockAlignedAvroParquetWriter does not support scheme s3n
        at org.apache.hudi.HoodieSparkSqlWriter$.write(HoodieSparkSqlWriter.java)
  miss:
    - |
      org.apache.hudi.exception.HoodieLockException: Unsupported scheme :s3a, since this fs can not support atomic creation
