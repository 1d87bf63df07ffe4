id: HUDI-RCA-290
title: Spark's row writer cannot use this key generator
category: input/config
mechanism: The row writer needs a key generator that reads Spark's rows. Those with `Avro` in their names, which Flink records in its tables, read only Avro records, as many custom ones do.
signatures:
  - class: ClassCastException
    message: ^(?:class )?(?!\S{0,30}\.BuiltinKeyGenerator )(?<name>[\w.$]{1,200}) cannot be cast to (?:class )?org\.apache\.hudi\.keygen\.(?:BuiltinKeyGenerator|SparkKeyGeneratorInterface)
    says: "`{name}` does not read rows."
steps:
  - do: Write without the row writer, which keeps the keys as they are.
    set: { hoodie.datasource.write.row.writer.enable: false }
  - do: Or write with Hudi 1.0.1 or later, which replaces one of its own Avro key generators with the one for Spark.
settled: source
sources:
  - https://github.com/apache/hudi/pull/12402
  - Hudi's source, HoodieDatasetBulkInsertHelper
examples:
  match:
    - |
      java.lang.ClassCastException: org.apache.hudi.keygen.ComplexAvroKeyGenerator cannot be cast to org.apache.hudi.keygen.BuiltinKeyGenerator
  miss:
    - |
      java.lang.ClassCastException: org.apache.hudi.keygen.BuiltinKeyGenerator cannot be cast to org.apache.hudi.keygen.BuiltinKeyGenerator
