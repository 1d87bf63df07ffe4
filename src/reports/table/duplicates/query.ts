// The same analysis as Spark SQL, for a table that is too large for one machine. `derive/keys/query-result.ts` reads its result.
import { InputError } from "../../../core/errors.js";
import type { Report } from "../../../core/report.js";
import { hasMetaColumns } from "../../../readers/hudi/rows/columns.js";
import type { Table } from "../../../readers/hudi/table.js";
import { type TableSummary, tableReport } from "../table-facts.js";
import { createSourceView, SOURCE_VIEW, script, sqlColumn } from "./sql.js";

/** With the six totals, the result fits the 20 rows that Spark shows. */
const MOST_PAIRS = 14;

export interface DuplicatesQueryReport extends Report<"table-duplicates-query"> {
  table: TableSummary;
  /** Statements that only read the table. The output of the last is the `result` of `table duplicates`. */
  sql: string;
}

export async function duplicatesQueryReport(table: Table): Promise<DuplicatesQueryReport> {
  return tableReport("table-duplicates-query", table, { sql: duplicatesQuery(table) });
}

function duplicatesQuery(table: Table): string {
  const { recordKeyFields, partitionFields } = table.properties;
  const hasMeta = hasMetaColumns(table.properties);
  if (!hasMeta && recordKeyFields.length === 0)
    throw new InputError("The table has neither meta columns nor a record key field, so its rows have no keys.");
  const together = (fields: string[], otherwise: string): string =>
    fields.length > 0 ? `struct(${fields.map(sqlColumn).join(", ")})` : otherwise;
  const record = together(recordKeyFields, "_hoodie_record_key");
  const columns = hasMeta
    ? "_hoodie_record_key AS stored_key, _hoodie_partition_path AS part, _hoodie_commit_time AS written,\n  regexp_extract(_hoodie_file_name, '^(000[0-9]{5})-', 1) AS bucket"
    : `${record} AS stored_key, ${together(partitionFields, "''")} AS part, '0' AS written, '' AS bucket`;
  return script(
    createSourceView(table),
    `CREATE OR REPLACE TEMPORARY VIEW hudi_rca_keys AS\nSELECT ${record} AS record, ${columns}\nFROM ${SOURCE_VIEW}`,
    "CACHE TABLE hudi_rca_keys",
    `WITH by_partition AS (SELECT stored_key, part, count(*) AS n FROM hudi_rca_keys GROUP BY 1, 2),
by_key AS (SELECT sum(n) AS n, count(*) AS parts, count_if(n > 1) AS repeats FROM by_partition GROUP BY stored_key),
by_record AS (SELECT record, count(*) AS n FROM hudi_rca_keys GROUP BY 1),
totals AS (
  SELECT stack(6, 'rows', n, 'keys', keys, 'in_partition', repeats, 'across_partitions', across, 'records', records, 'repeated', repeated) AS (measure, total)
  FROM (SELECT nvl(sum(n), 0) AS n, count(*) AS keys, nvl(sum(repeats), 0) AS repeats, count_if(parts > 1) AS across FROM by_key)
  CROSS JOIN (SELECT count(*) AS records, count_if(n > 1) AS repeated FROM by_record)),
neighbours AS (
  SELECT *, lag(written) OVER in_part AS before_in_part, lag(stored_key) OVER in_part AS key_before,
    lag(bucket) OVER in_part AS bucket_before, lag(written) OVER anywhere AS before
  FROM hudi_rca_keys LEFT SEMI JOIN (SELECT record FROM by_record WHERE n > 1) USING (record)
  WINDOW in_part AS (PARTITION BY record, part ORDER BY written, stored_key, bucket),
    anywhere AS (PARTITION BY record ORDER BY written, part, stored_key, bucket)),
pairs AS (
  SELECT CASE WHEN before_in_part IS NULL THEN 'other_partition' WHEN key_before <> stored_key THEN 'other_encoding'
      WHEN bucket_before <> bucket AND '' NOT IN (bucket, bucket_before) THEN 'other_bucket' ELSE 'same_partition' END AS measure,
    nvl(before_in_part, before) AS first_commit, written AS later_commit, count(DISTINCT record) AS total
  FROM neighbours WHERE before IS NOT NULL GROUP BY 1, 2, 3 ORDER BY total DESC, later_commit LIMIT ${MOST_PAIRS})
SELECT measure, '0' AS first_commit, '0' AS later_commit, total FROM totals
UNION ALL SELECT * FROM pairs`,
  );
}
