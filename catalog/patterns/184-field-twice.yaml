id: HUDI-RCA-184
title: A schema has the same field twice
category: input/config
mechanism: Avro refuses two fields of one name. A batch or table definition repeats a column or brings its own `_hoodie_` columns, or Hive asks Hudi's reader for a column twice.
signatures:
  - class: AvroRuntimeException
    message: Duplicate field (?<column>\S{1,200}) in record
    says: "`{column}` appears twice."
    alone: true
  - class: AnalysisException
    message: Found duplicate column\(s\)[^\n]{0,60}?(?<column>_hoodie_\w{1,30})
    alone: true
    says: "`{column}` appears twice."
needs: [schemas]
steps:
  - do: In a write, drop the second {column|copy of the column} from the batch, and any `_hoodie_` columns that came from reading another table.
  - do: In a Hive query, use the newest `hudi-hadoop-mr-bundle`, and see that the catalog lists the column once.
sources:
  - https://github.com/apache/hudi/issues/10779
  - https://github.com/apache/hudi/issues/14297
  - https://github.com/apache/hudi/issues/10258
examples:
  match:
    - |
      org.apache.hudi.org.apache.avro.AvroRuntimeException: Duplicate field _hoodie_commit_time in record flink_schema
    - |
      org.apache.spark.sql.AnalysisException: Found duplicate column(s) in the data schema: `_hoodie_commit_seqno`, `_hoodie_commit_time`
  miss:
    - |
      org.apache.avro.AvroRuntimeException: Duplicate field id in record orders
        at io.confluent.connect.avro.AvroData.fromConnectSchema(AvroData.java)
