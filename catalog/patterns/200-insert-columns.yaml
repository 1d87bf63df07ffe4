id: HUDI-RCA-200
title: An INSERT's columns do not line up with the table's
category: input/config
mechanism: Spark matches a query's columns to the table's by position, with partition columns last, and refuses a cast that could lose data or a null for a required column.
signatures:
  - message: "Cannot write incompatible data (?:to|for the) table|(?:not enough|too many) data columns|Cannot write nullable values to non-null column|Expected table's schema: "
    says: The statement was refused before anything was written.
  - message: "Required select columns count: |Required partition (?:columns|schema) is: |Insert partition fields ?\\["
steps:
  - do: Select the columns in the order that DESCRIBE shows, without the `_hoodie_` ones, and cast each to the table's type.
    loss: A cast turns off the check that refused this write. A value that does not fit is rounded, wraps around or becomes null.
    precondition: The columns are in the right order, and casting their values there and back leaves them as they were.
    proof: cast-in-insert
settled: source
reproduced: [0.15.0, 1.2.0]
sources:
  - https://github.com/apache/hudi/issues/9042
  - https://github.com/apache/hudi/issues/11552
  - Hudi's source, InsertIntoHoodieTableCommand
examples:
  match:
    - |
      org.apache.spark.sql.AnalysisException: Cannot write incompatible data to table 'trips':
        at org.apache.spark.sql.hudi.command.InsertIntoHoodieTableCommand.alignQueryOutput(InsertIntoHoodieTableCommand.java)
    - |
      java.lang.AssertionError: assertion failed: Required select columns count: 4, Current select columns(including static partition column) count: 3
        at org.apache.spark.sql.hudi.command.InsertIntoHoodieTableCommand$.alignOutputFields(InsertIntoHoodieTableCommand.java)
  miss:
    - |
      org.apache.spark.sql.AnalysisException: Cannot write incompatible data to table 'trips':
        at org.apache.spark.sql.catalyst.analysis.TableOutputResolver.resolveOutputColumns(TableOutputResolver.java)
