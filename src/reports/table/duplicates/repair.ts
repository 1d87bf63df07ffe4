// Spark SQL that writes a copy of the table with one row for each record. It only reads the table itself.

import { unique } from "../../../core/collections.js";
import { asFields, asListOfFields } from "../../../core/json.js";
import type { KeyAnalysis } from "../../../derive/keys/duplicates.js";
import { currentSchema } from "../../../derive/keys/spelling.js";
import { hasMetaColumns } from "../../../readers/hudi/rows/columns.js";
import type { DuplicateCause } from "../../../rules/duplicates/index.js";
import { META_COLUMN } from "../../../rules/schema/diff.js";
import { bucketsOfCopy, keyGenerator, optionsOfCopy } from "./copy-options.js";
import { createSourceView, pathForSpark, SOURCE_VIEW, script, sqlColumn, sqlString } from "./sql.js";

export interface Repair {
  /** What the SQL does, and what to do with it. */
  summary: string;
  /** The name of the copy. */
  table: string;
  /** Its place, beside the table. `null` if the SQL names none. */
  path: string | null;
  sql: string;
}

const list = (names: string[], suffix = ""): string => names.map((name) => sqlColumn(name) + suffix).join(", ");

/** `null` when nothing needs repair, or the table does not store its schema and key fields. */
export async function repairFor(analysis: KeyAnalysis, causes: DuplicateCause[]): Promise<Repair | null> {
  const { table } = analysis;
  const { name, recordKeyFields, partitionFields } = table.properties;
  if (causes.every(({ cause }) => cause === "by-design") || recordKeyFields.length === 0) return null;
  const columns = asListOfFields(asFields(await currentSchema(table)).fields)
    .map(({ name }) => String(name))
    .filter((column) => !META_COLUMN.test(column));
  if (columns.length === 0) return null;

  const isGlobal = causes.some(({ cause }) => cause === "partition-changed");
  const copy = `${(name ?? "table").replace(/\W/g, "_")}_deduplicated`;
  if (keyGenerator(table.properties) === "other") {
    // Its partition path is worked out from a field, so the field does not tell the partitions apart.
    const { select, keeps } = winners(analysis, columns, isGlobal ? [] : ["_hoodie_partition_path"]);
    return {
      summary: `This Spark SQL makes a view of the corrected rows, and leaves the table as it is. ${keeps} The table's key generator needs the writer's own settings, so stop the writers and write the view to a new table with those. First check that the view shows the partition fields as they were written.`,
      table: copy,
      path: null,
      sql: script(createSourceView(table), `CREATE OR REPLACE TEMPORARY VIEW ${copy} AS\n${select}`),
    };
  }

  const partitionsLast = [...columns.filter((column) => !partitionFields.includes(column)), ...partitionFields];
  const { select, keeps } = winners(analysis, partitionsLast, isGlobal ? [] : partitionFields);
  const beside = pathForSpark(table).replace(/[^/]*$/, copy);
  // Spark's catalog URL-encodes a location, and Hudi then writes to the encoded name.
  const path = /^[\w:/.=+@,~-]+$/.test(beside) ? beside : null;
  const buckets = isGlobal ? null : await bucketsOfCopy(table);
  const options = [...optionsOfCopy(analysis, causes, buckets)].map(
    ([key, value]) => `  ${sqlString(key)} = ${sqlString(value)}`,
  );
  const create = [
    `CREATE TABLE ${copy} USING hudi`,
    ...(partitionFields.length > 0 ? [`PARTITIONED BY (${list(partitionFields)})`] : []),
    ...(path ? [`LOCATION ${sqlString(path)}`] : []),
    `TBLPROPERTIES (\n${options.join(",\n")}\n)`,
    `AS ${select}`,
  ];
  const bucketed = buckets
    ? ` The copy has ${buckets} buckets, judging by the table's file names: make that, and any hash field, the same as the writer's.`
    : "";
  return {
    // Proof: test/real/rows.test.ts
    summary: `This Spark SQL writes a corrected copy${path ? "" : " in Spark's warehouse folder"}, and leaves the table as it is. ${keeps}${bucketed} Stop the writers, run it, check the copy, and then point writers and readers at it.`,
    table: copy,
    path,
    sql: script(createSourceView(table), create.join("\n")),
  };
}

/** The query for one row of each key and each value of `keptApartBy`, chosen as the table's own merge would choose it. */
function winners(
  { table, rules }: KeyAnalysis,
  columns: string[],
  keptApartBy: string[],
): { select: string; keeps: string } {
  const { recordKeyFields, orderingFields } = table.properties;
  const record = list(unique([...recordKeyFields, ...keptApartBy]));
  const written = hasMetaColumns(table.properties) ? ["_hoodie_commit_time"] : [];
  const rank = rules.byOrdering ? [...orderingFields, ...written] : [...written, ...orderingFields];
  const [first] = rank;
  const winner =
    first === undefined
      ? "any one row"
      : first === written[0]
        ? "the row that was written last"
        : `the row with the highest \`${first}\``;
  return {
    select: `SELECT ${list(columns)} FROM (
  SELECT *, row_number() OVER (PARTITION BY ${record} ORDER BY ${list(rank, " DESC") || record}) AS hudi_rca_rank
  FROM ${SOURCE_VIEW}
) WHERE hudi_rca_rank = 1`,
    keeps: `It keeps ${winner} for each key${keptApartBy.length > 0 ? " in each partition" : ""}. The other rows of a key are left out, so first make sure that they are versions of one record.`,
  };
}
