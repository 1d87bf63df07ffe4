id: HUDI-RCA-261
title: HoodieStreamer's transformer SQL does not fit the batch
category: input/config
mechanism: The SQL transformers run a query over each batch, with `<SRC>` for its name. The query does not parse, or names a column that the source's schema lacks.
signatures:
  - class: AnalysisException|ExtendedAnalysisException|ParseException
    frame: hudi\.utilities\.transform\.Sql\w{1,20}Transformer\.apply$
    rank: fallback
steps:
  - do: Compare the message's columns with the query. With no schema provider, an empty batch may have none.
  - do: Keep the query in the `--props` file or a SQL file. A shell eats `<SRC>`, and older releases split `--hoodie-conf` at commas.
settled: source
sources:
  - https://github.com/apache/hudi/pull/8638
  - Hudi's source, SqlQueryBasedTransformer
examples:
  match:
    - |
      org.apache.spark.sql.AnalysisException: cannot resolve 'fare' given input columns: [id]
        at org.apache.hudi.utilities.transform.SqlQueryBasedTransformer.apply(SqlQueryBasedTransformer.java)
  miss:
    - |
      org.apache.spark.sql.AnalysisException: cannot resolve 'fare' given input columns: [id]
        at com.example.Enrich.apply(Enrich.java)
        at org.apache.hudi.utilities.transform.ChainedTransformer.apply(ChainedTransformer.java)
