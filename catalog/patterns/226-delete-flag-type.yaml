id: HUDI-RCA-226
title: The column that marks deletes is not a boolean
category: input/config
mechanism: Hudi reads `_hoodie_is_deleted` as true or false, and refuses a batch in which it has another type. A literal such as "true", or a column of nulls alone, gives it one.
signatures:
  - message: _hoodie_is_deleted has to be BOOLEAN type
    alone: true
steps:
  - do: Cast `_hoodie_is_deleted` to boolean in the batch.
settled: source
sources:
  - Hudi's source, HoodieSparkSqlWriter
examples:
  match:
    - |
      org.apache.hudi.exception.HoodieException: _hoodie_is_deleted has to be BOOLEAN type. Passed in dataframe's schema has type STRING
  miss:
    - |
      java.lang.RuntimeException: Null-value for required field: _hoodie_is_deleted
