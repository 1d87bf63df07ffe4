id: HUDI-RCA-269
title: Hudi does not support this clause of the statement
category: input/config
mechanism: Hudi's SQL commands cover less than Spark's grammar. They refuse the rest before anything is written.
signatures:
  - message: Not support CTAS for the ro/rt table|Creating ro/rt table (?:need|should)|does not support specify partition location|Multiple bucket transformations are not supported|cannot support apply changes for primaryKey|Partition schema fields order does not match|Partial updates are not supported for (?:bootstrap|virtual key|tables with schema on read)
    alone: true
  - message: "Operation not allowed: TRUNCATE TABLE on views|not allowed to specify partition columns when the table schema is not defined|Only assignments of the form|Partition metadata already exists for path"
steps:
  - do: Take out or rewrite the clause that the message names. Key, ordering and partition columns cannot be altered in place.
settled: source
sources:
  - Hudi's source, the commands of Spark SQL
examples:
  match:
    - |
      org.apache.spark.sql.AnalysisException: Hoodie table does not support specify partition location explicitly
    - |
      java.lang.IllegalArgumentException: It is not allowed to specify partition columns when the table schema is not defined.
        at org.apache.spark.sql.catalyst.catalog.HoodieCatalogTable.parseSchemaAndConfigs(HoodieCatalogTable.java)
  miss:
    - |
      org.apache.spark.sql.AnalysisException: Operation not allowed: TRUNCATE TABLE on views: v
        at org.apache.spark.sql.execution.command.TruncateTableCommand.run(TruncateTableCommand.java)
