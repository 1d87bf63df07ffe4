// The one query that decides a symptom when the table's files cannot. It only reads, and `diagnose` reads its result back.
import { stringOf } from "../../../catalog/config.js";
import type { RecordRules } from "../../../derive/ledger/record-rules.js";
import { recordRules } from "../../../derive/ledger/record-rules.js";
import { hasGlobalIndex } from "../../../derive/ledger/run-writes.js";
import { memoryFile } from "../../../io/memory.js";
import { folderFromFiles } from "../../../io/tree.js";
import { openTable, type Table } from "../../../readers/hudi/table.js";
import type { Facts } from "../../../rules/failures/facts.js";
import { tableAndWriterSettings } from "../../../rules/failures/pattern-code.js";
import type { RowSymptom } from "../../../rules/rows/facts.js";
import { duplicatesQueryReport } from "../../table/duplicates/query.js";
import { createSourceView, SOURCE_VIEW, script, sqlColumn } from "../../table/duplicates/sql.js";

export const BATCH_VIEW = "the_batch";

/**
 * Builds the query. Returns `null` when nothing shows the record key's fields, which are needed because a batch has no
 * `_hoodie_record_key` column.
 */
export async function decidingQuery(facts: Facts, symptom: RowSymptom, rules: RecordRules): Promise<string | null> {
  const table = facts.table?.hasContent ? facts.table : await tableFromSettings(facts);
  if (symptom === "duplicates") {
    const hasKeys =
      rules.keyFields.length > 0 || table.properties.values.get("hoodie.populate.meta.fields") !== "false";
    return hasKeys ? (await duplicatesQueryReport(table)).sql : null;
  }
  if (rules.keyFields.length === 0) return null;
  const settings = tableAndWriterSettings(facts);
  // These key generators work the partition out from a field, so equal partitions need not have equal values in it.
  const derivesPartition = settings.some(
    ({ key, value }) => key.includes("keygenerator.") && /timestamp|custom/i.test(value),
  );
  const fields = [...rules.keyFields, ...(hasGlobalIndex(settings) || derivesPartition ? [] : rules.partitionFields)];
  return script(createSourceView(table), batchQuery(fields, rules.orderingFields));
}

function batchQuery(keyFields: string[], orderingFields: string[]): string {
  const key = keyFields.map((field, index) => `${sqlColumn(field)} AS k${index}`).join(", ");
  const names = keyFields.map((_, index) => `k${index}`).join(", ");
  const columns = orderingFields.map(sqlColumn).join(", ");
  const ordering = orderingFields.length > 1 ? `struct(${columns})` : columns || "0";
  const byKey = (view: string): string =>
    `SELECT ${key}, count(*) AS n, max(${ordering}) AS ordering FROM ${view} GROUP BY ${names}`;
  return `WITH incoming AS (${byKey(BATCH_VIEW)}),
kept AS (${byKey(SOURCE_VIEW)})
SELECT stack(5, 'batch_rows', n, 'batch_keys', keys, 'not_in_table', absent, 'stored_higher', higher, 'stored_lower', lower) AS (measure, total)
FROM (
  SELECT nvl(sum(incoming.n), 0) AS n, count(*) AS keys, count_if(kept.n IS NULL) AS absent,
    count_if(kept.ordering > incoming.ordering) AS higher, count_if(kept.ordering < incoming.ordering) AS lower
  FROM incoming LEFT JOIN kept USING (${names}))`;
}

/** A table with no timeline and no files, whose properties are what the settings show. It stands in for one that was not given. */
export async function tableFromSettings(facts: Facts): Promise<Table> {
  const settings = tableAndWriterSettings(facts);
  const { keyFields, partitionFields, orderingFields } = await recordRules(null, settings);
  const properties = {
    "hoodie.table.name": stringOf(settings, "hoodie.table.name") ?? "table",
    "hoodie.table.recordkey.fields": keyFields.join(","),
    "hoodie.table.partition.fields": partitionFields.join(","),
    "hoodie.table.precombine.field": orderingFields.join(","),
    "hoodie.populate.meta.fields": stringOf(settings, "hoodie.populate.meta.fields") ?? "true",
  };
  const lines = Object.entries(properties).map(([key, value]) => `${key}=${value.replace(/[\\\r\n]/g, "_")}\n`);
  const path = ".hoodie/hoodie.properties";
  const file = memoryFile({ name: "hoodie.properties", location: path, modified: null }, Buffer.from(lines.join("")));
  return openTable(folderFromFiles("the table", [{ path, file }]));
}
