id: HUDI-RCA-270
title: A CALL names no procedure, or gives it the wrong arguments
category: input/config
mechanism: Hudi checks a procedure's name and arguments before it runs. Both differ between releases.
signatures:
  - message: "procedure: \\S{1,100} is not exists|Table name or table path must be given one|Order column not exist|specific instants only can be used in"
    alone: true
  - message: "Argument: \\S{1,100} is required|Only partition predicates are allowed|Unsupported compaction operation|Invalid instant time|Metadata Table not enabled/initialized"
    frame: hudi\.command\.procedures\.
steps:
  - do: Compare the call with this release's procedures. From Hudi 0.14, the procedure `help` lists them, and with `cmd => 'name'` it gives the arguments of one.
  - do: Pass arguments by name, as in `table => 'trips'`.
settled: source
sources:
  - Hudi's source, the procedures of Spark SQL
examples:
  match:
    - |
      org.apache.hudi.exception.HoodieException: Table name or table path must be given one
    - |
      java.lang.AssertionError: assertion failed: Argument: table is required
        at org.apache.spark.sql.hudi.command.procedures.BaseProcedure.checkArgs(BaseProcedure.java)
  miss:
    - |
      org.apache.hudi.exception.HoodieException: Table name is too long
