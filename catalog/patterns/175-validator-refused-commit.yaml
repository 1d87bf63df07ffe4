id: HUDI-RCA-175
title: A validator that you configured refused the commit
category: input/config
mechanism: Pre-commit validators query the table as the write would leave it. One of them did not get the result that it expects, or could not run, so nothing was committed.
signatures:
  - message: At least one pre-(?:commit|write) validation failed
    alone: true
  - class: HoodieValidationException
    message: Query validation failed for '(?<query>[^\n]{1,300}?)'\.
    says: The query `{query}` gave another result than expected.
needs: [driver-log, writer-config]
steps:
  - do: Find the validator's own line in the driver's log. Then mend the batch, or {query|the validator's query} when that is what is wrong.
sources:
  - https://github.com/apache/hudi/issues/8977
  - Hudi's source, SparkValidatorUtils
examples:
  match:
    - |
      org.apache.hudi.exception.HoodieValidationException: At least one pre-commit validation failed
    - |
      org.apache.hudi.exception.HoodieValidationException: Query validation failed for 'select count(*) from <TABLE_NAME> where fare is null'. Expected 0 rows, Found 3
  miss:
    - |
      org.apache.hudi.exception.HoodieValidationException: Validation of latest file slices for partition a failed
