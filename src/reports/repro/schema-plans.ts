// Reproductions of a retyped column, a dropped column and a source record of another shape.

import { series } from "../../core/format.js";
import type { Column } from "../../readers/text/model.js";
import { columnAt } from "../../readers/text/schema/column-at.js";
import { OPERATION, PARTITION, RECORD_KEY } from "../../rules/config/facts.js";
import { type ChangeKind, changeText, judgeChanges, typeText } from "../../rules/schema/index.js";
import { withColumn } from "./columns.js";
import type { Planner } from "./plan.js";
import { fieldsInOption, planWrite, userOptions, withOptions } from "./writer.js";

const NEEDS_SCHEMAS =
  "It needs both schemas. Add the table's path, and the output of `df.printSchema()` from just before the write.";

/** The messages differ by release, and by whether the driver's check or a merge meets the change first. */
const SCHEMA_FAILURE = "Schema\\w*Exception|[Cc]annot (?:update|support rewrite)|type changes|ClassCast|Arithmetic";

function schemaPlanner(kinds: ChangeKind[], fix: string): Planner {
  return (facts) => {
    const { tableColumns, incomingColumns, version } = facts;
    if (!tableColumns || !incomingColumns) return { why: NEEDS_SCHEMAS };
    const changes = judgeChanges(tableColumns, incomingColumns, facts);
    const fatal = changes.filter(({ verdict }) => verdict === "rejected" || verdict === "unreadable");
    const shown = fatal.filter(({ kind }) => kinds.includes(kind));
    if (shown.length === 0) {
      return {
        why: `No such difference between the two schemas is sure to fail one small write on Hudi ${version}. The fault then lies in the values, or in files that earlier writes left.`,
      };
    }
    const options = { ...userOptions(facts), [OPERATION]: "upsert" };
    const harmless = new Set(
      changes.filter(({ kind, verdict }) => kind === "added" && verdict === "accepted").map(({ path }) => path),
    );
    const mended = [...tableColumns, ...incomingColumns.filter(({ name }) => harmless.has(name))];
    const dropped = fatal.filter(({ kind, path }) => kind === "dropped" && columnAt(tableColumns, path)?.nullable);
    return {
      shows: series(shown.map(changeText), 3, "Also:").replaceAll("., ", ". "),
      fix,
      first: planWrite(tableColumns, options),
      failing: planWrite(incomingColumns, options),
      fixed: { ...planWrite(mended, options), values: Object.fromEntries(dropped.map(({ path }) => [path, null])) },
      expected: SCHEMA_FAILURE,
    };
  };
}

export const retypedColumn = schemaPlanner(["retyped", "added"], "The batch has the table's types again.");

export const droppedColumn = schemaPlanner(
  ["dropped", "letter-case"],
  "The batch has every column of the table again, with typed nulls where it has no values.",
);

const STRUCT: Column["type"] = {
  kind: "struct",
  columns: [{ name: "value", type: { kind: "long" }, nullable: true, hasDefault: null }],
};

export const misshapenRecord: Planner = (facts) => {
  const base = planWrite(facts.tableColumns ?? facts.incomingColumns, userOptions(facts));
  const keys = [RECORD_KEY, PARTITION].flatMap((key) => fieldsInOption(base.options, key));
  const structs = base.columns.filter(
    ({ name, type }) => type.kind === "struct" && !keys.some((key) => key.startsWith(`${name}.`)),
  );
  const named = structs.find(({ type }) => facts.message.includes(typeText(type).replace(/\blong\b/g, "bigint")));
  const column = (named ?? structs[0])?.name ?? "repro_payload";
  const write = withOptions(
    { ...base, columns: structs.length > 0 ? base.columns : withColumn(base.columns, column, STRUCT) },
    { [OPERATION]: "upsert" },
  );
  return {
    shows: `One JSON record has an array in \`${column}\`, where the schema has a struct.`,
    fix: "Records that do not fit the schema are set aside, and the rest are written.",
    first: null,
    failing: { ...write, json: { column, mode: "FAILFAST" } },
    fixed: { ...write, json: { column, mode: "PERMISSIVE" } },
    expected: "BadRecordException|Failed to parse a value for data type|MALFORMED_RECORD",
    notes: [
      "The script reads JSON with Spark's parser, as HoodieStreamer's row sources do. It does not run HoodieStreamer.",
    ],
  };
};
