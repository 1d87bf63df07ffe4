id: HUDI-RCA-009
title: The query's wiring makes data look missing, stale or garbled
category: input/config
mechanism: The table's files are right, and the query reads them the wrong way. It uses the read-optimized view, or goes around Hudi with Spark's own Parquet reader, or its catalog declares a timestamp as a number.
symptoms: [stale-reads, wrong-timestamps]
needs: [table-properties, writer-config]
questions:
  - "Which engine runs the query, and on which table name? `SHOW CREATE TABLE name` in that engine shows how it reads the table."
steps:
  - do: Have the sync declare timestamp columns as timestamps. By default it declares them as `bigint`.
    variants: [wrong-timestamps]
    set: { hoodie.datasource.hive_sync.support_timestamp: true }
  - do: Stop Spark from reading the Parquet files on its own, and see that the setting took. Spaces around `=` in a SQL `set` can defeat it.
    variants: [stale-reads]
    set: { spark.sql.hive.convertMetastoreParquet: false }
    engines: [spark]
  - do: Query the snapshot (`_rt`), and not `_ro`, which shows the table as of its last compaction. A gap in `COUNT(*)` that compaction closes is no loss.
    variants: [stale-reads]
    when: merge-on-read
    set: { hoodie.datasource.query.type: snapshot }
sources:
  - https://github.com/apache/hudi/issues/4154
  - https://github.com/apache/hudi/issues/2123
  - https://github.com/apache/hudi/issues/2409
examples:
  miss:
    - |
      org.apache.hudi.exception.HoodieException: Failed to read
