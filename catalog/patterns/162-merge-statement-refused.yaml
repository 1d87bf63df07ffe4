id: HUDI-RCA-162
title: Hudi does not support this form of MERGE INTO
category: input/config
mechanism: Hudi runs a merge as an upsert, so the ON clause must equate each record key column with a source column, and the source must supply the ordering field.
signatures:
  - message: Invalidate Merge-On condition|Only simple conditions of the form `t\.id = s\.id`|only equality predicates are supported in MERGE INTO|required to match on all (?:primary|record) key colum
    alone: true
    says: The ON clause is not a plain match on the record key.
  - message: The number of update assignments\[\d{1,9}\] must equal|MERGE INTO field (?:resolution|type mismatch) error|Failed to resolve pre-combine field `
    alone: true
    says: The assignments leave out a column that Hudi needs, or give it another type.
  - message: Non-Equal condition is not support for Merge|Should be only one delete action|The number of insert assignments\[\d{1,9}\] must equal|Missing specify (?:the )?value for (?:target field|the preCombineField)|in source or target at the merge into statement|Insert clause cannot contain target table's field|Merge Key\[[^\]]{0,300}\] is not
    alone: true
  - message: Only support one updateAction|Only one updating action is supported in MERGE INTO
    alone: true
    variant: updates
    says: This release allows only one update clause in a MERGE INTO, and the statement has several.
  - message: hoodie\.payload\.update\.condition\.assignments have not set
    says: This release needs a `WHEN MATCHED` clause in every merge.
  - message: Invalid MERGE INTO matching condition|Only one deleting action is supported in MERGE INTO|Expressions in insert clause of the MERGE INTO statement can only|Failed to resolve MERGE INTO statement into the Hudi table
    alone: true
steps:
  - do: Fold the update clauses into one that chooses each value with `CASE`, or upgrade to Hudi 0.14.0 or later.
    variants: [updates]
  - do: Match on every key column with `t.key = s.key`, and assign the key and ordering fields in the table's types.
  - do: Move other conditions into the source query or a `WHEN MATCHED AND` clause.
settled: source
sources:
  - https://github.com/apache/hudi/issues/6626
  - https://github.com/apache/hudi/pull/2645
  - Hudi's source, MergeIntoHoodieTableCommand
  - https://github.com/apache/hudi/pull/6443
examples:
  match:
    - |
      pyspark.sql.utils.AnalysisException: Invalidate Merge-On condition: (t.id > s.id)
    - |
      java.lang.AssertionError: assertion failed: Only support one updateAction currently, current update action count is: 2
    - |
      java.lang.AssertionError: assertion failed: Should be only one delete action in the merge into statement.
    - |
      java.lang.AssertionError: assertion failed: hoodie.payload.update.condition.assignments have not set
    - |
      org.apache.spark.sql.AnalysisException: Invalid MERGE INTO matching condition: s.id: expected condition should be 'target.id = <source-column-expr>'
    - |
      org.apache.spark.sql.AnalysisException: Failed to resolve pre-combine field `ts` w/in the source-table output
  miss:
    - |
      org.apache.spark.sql.AnalysisException: cannot resolve s.id in MERGE command
        at org.apache.spark.sql.hudi.analysis.HoodieAnalysis.apply(HoodieAnalysis.java)
