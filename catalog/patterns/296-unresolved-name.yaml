id: HUDI-RCA-296
title: A statement names a column or table that does not resolve
category: input/config
mechanism: Hudi's SQL rules ask for a column's type before Spark has reported that the name is unknown, so Spark's own message, which would name it, never appears.
signatures:
  - class: UnresolvedException
    message: Invalid call to \w{1,30} on unresolved object
    frame: spark\.sql\.hudi\.
    confidence: medium
needs: [driver-log]
steps:
  - do: Run the statement's source query alone, as a SELECT. Spark then names what it cannot find.
    engines: [spark]
  - do: Check the names and aliases in the ON and SET clauses against DESCRIBE.
sources:
  - https://github.com/apache/hudi/issues/18151
examples:
  match:
    - |
      org.apache.spark.sql.catalyst.analysis.UnresolvedException: Invalid call to dataType on unresolved object
        at org.apache.spark.sql.hudi.analysis.HoodieAnalysis$.apply(HoodieAnalysis.java)
  miss:
    - |
      org.apache.spark.sql.catalyst.analysis.UnresolvedException: Invalid call to dataType on unresolved object
        at org.apache.spark.sql.Dataset.select(Dataset.java)
