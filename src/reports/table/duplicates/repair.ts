// Spark SQL that writes a copy of the table with one row for each record. It only reads the table itself.
import { fieldsOf, recordsOf } from "../../../core/json.js";
import type { KeyAnalysis } from "../../../derive/keys/duplicates.js";
import { currentSchema } from "../../../derive/keys/spelling.js";
import { bucketNumber } from "../../../derive/keys/writes.js";
import { hasMetaColumns } from "../../../readers/hudi/rows/columns.js";
import { isCompletedWrite } from "../../../readers/hudi/table.js";
import type { DuplicateCause } from "../../../rules/duplicates/index.js";
import { createSourceView, pathForSpark, SOURCE_VIEW, script, sqlColumn, sqlString } from "./sql.js";

export interface Repair {
  /** Which row of a record is kept, in a sentence. */
  keeps: string;
  /** The name of the copy. */
  table: string;
  /** Its place, beside the table. `null` where Spark cannot write there, and the copy goes to its warehouse folder. */
  path: string | null;
  sql: string;
}

const META_COLUMN = /^_hoodie_(commit_time|commit_seqno|record_key|partition_path|file_name|operation)$/;
/** The table's own properties that a writer of the copy must agree with, and the write option that sets each. */
const CARRIED_OVER: [property: RegExp, option?: string][] = [
  [/^hoodie\.datasource\.write\.(hive_style_partitioning|partitionpath\.urlencode)$/],
  [/^hoodie\.(deltastreamer\.)?keygen\.timebased\./],
  [/^hoodie\.populate\.meta\.fields$/],
  [/^hoodie\.record\.merge\.mode$/, "hoodie.write.record.merge.mode"],
  [/^hoodie\.(compaction|table\.legacy)\.payload\.class$/, "hoodie.datasource.write.payload.class"],
  [/^hoodie\.table\.keygenerator\.class$/, "hoodie.datasource.write.keygenerator.class"],
];
const KEY_GENERATORS: Record<string, string> = { COMPLEX: "Complex", TIMESTAMP: "TimestampBased" };

/** `null` when nothing needs repair, or the table does not store its schema and key fields. */
export async function repairFor(analysis: KeyAnalysis, causes: DuplicateCause[]): Promise<Repair | null> {
  const { table, rules } = analysis;
  const { name, type, recordKeyFields, partitionFields, orderingFields, values } = table.properties;
  const columns = recordsOf(fieldsOf(await currentSchema(table)).fields)
    .map(({ name }) => String(name))
    .filter((column) => !META_COLUMN.test(column));
  if (causes.every(({ cause }) => cause === "by-design") || columns.length === 0 || recordKeyFields.length === 0)
    return null;

  const isGlobal = causes.some(({ cause }) => cause === "partition-changed");
  const record = isGlobal
    ? recordKeyFields
    : [...recordKeyFields, ...partitionFields.filter((field) => !recordKeyFields.includes(field))];
  const newest = hasMetaColumns(table.properties) ? ["_hoodie_commit_time"] : [];
  const rank = rules.byOrdering ? [...orderingFields, ...newest] : [...newest, ...orderingFields];
  const copy = `${(name ?? "table").replace(/\W/g, "_")}_deduplicated`;
  const beside = pathForSpark(table).replace(/[^/]*$/, copy);
  // Spark's catalog URL-encodes a location, and Hudi then writes to the encoded name.
  const path = /^[\w:/.=+@,~-]+$/.test(beside) ? beside : null;

  const options = new Map([
    ["type", type === "MERGE_ON_READ" ? "mor" : "cow"],
    ["primaryKey", recordKeyFields.join(",")],
    ["hoodie.datasource.write.hive_style_partitioning", "false"],
  ]);
  if (orderingFields.length > 0) options.set("preCombineField", orderingFields.join(","));
  const generator = KEY_GENERATORS[values.get("hoodie.table.keygenerator.type") ?? ""];
  if (generator)
    options.set("hoodie.datasource.write.keygenerator.class", `org.apache.hudi.keygen.${generator}KeyGenerator`);
  for (const [property, value] of values) {
    const carried = CARRIED_OVER.find(([pattern]) => pattern.test(property));
    if (carried && value) options.set(carried[1] ?? property, value);
  }
  for (const { key, proposed } of causes.flatMap(({ changes = [] }) => changes)) {
    if (/keygenerator|partitioning|urlencode/.test(key)) options.set(key, proposed);
  }
  const buckets = isGlobal ? null : await bucketsOfCopy(analysis);
  if (buckets) options.set("hoodie.index.type", "BUCKET").set("hoodie.bucket.index.num.buckets", String(buckets));

  const list = (names: string[], suffix = ""): string => names.map((each) => sqlColumn(each) + suffix).join(", ");
  const create = [
    `CREATE TABLE ${copy} USING hudi`,
    ...(partitionFields.length > 0 ? [`PARTITIONED BY (${list(partitionFields)})`] : []),
    ...(path ? [`LOCATION ${sqlString(path)}`] : []),
    `TBLPROPERTIES (\n${[...options].map(([key, value]) => `  ${sqlString(key)} = ${sqlString(value)}`).join(",\n")}\n)`,
    `AS SELECT ${list([...columns.filter((column) => !partitionFields.includes(column)), ...partitionFields])} FROM (`,
    `  SELECT *, row_number() OVER (PARTITION BY ${list(record)} ORDER BY ${list(rank, " DESC") || list(record)}) AS hudi_rca_rank`,
    `  FROM ${SOURCE_VIEW}`,
    ") WHERE hudi_rca_rank = 1",
  ];
  const winner =
    rank[0] === undefined
      ? "any one row"
      : rank[0] === newest[0]
        ? "the row that was written last"
        : `the row with the highest \`${rank[0]}\``;
  const bucketed = buckets
    ? ` It has ${buckets} buckets, judging by the table's file names: make that, and any hash field, the same as the writer's.`
    : "";
  return {
    keeps: `It keeps ${winner} for each key${isGlobal || partitionFields.length === 0 ? "" : " in each partition"}.${bucketed}`,
    table: copy,
    path,
    sql: script(createSourceView(table), create.join("\n")),
  };
}

/** A bucket index can only write to a table that is laid out in its buckets. `null` unless the newest write used one. */
async function bucketsOfCopy({ table }: KeyAnalysis): Promise<number | null> {
  const commits = await table.map((await table.instants()).filter(isCompletedWrite), (instant) =>
    table.commit(instant),
  );
  const [newest = [], ...older] = commits
    .toReversed()
    .flatMap((commit) => (commit?.stats.length ? [commit.stats.map(bucketNumber)] : []));
  if (newest.length === 0 || newest.includes(null)) return null;
  return 1 + [newest, ...older].flat().reduce<number>((highest, bucket) => Math.max(highest, bucket ?? 0), 0);
}
