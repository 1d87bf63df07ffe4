// The reproduction of duplicate keys.

import { isAtLeast } from "../../catalog/version.js";
import { INDEX, OPERATION, ORDERING, PARTITION, RECORD_KEY } from "../../rules/config/facts.js";
import { withColumn } from "./columns.js";
import type { Planner } from "./plan.js";
import { fieldsInOption, planWrite, userOptions, withOptions } from "./writer.js";

export const duplicateKeys: Planner = (facts) => {
  const write = planWrite(facts.tableColumns ?? facts.incomingColumns, userOptions(facts));
  const first = withOptions(write, { [OPERATION]: "upsert" });
  const shared = { first, expected: "duplicate keys" };
  const operation = write.options[OPERATION];
  if (operation !== "upsert") {
    const mergesSmallFiles = operation === "insert" && !isAtLeast(facts.version, "0.14.1");
    return {
      ...shared,
      shows: `\`${operation}\` writes a key that the table already has.`,
      fix: "The operation is `upsert`.",
      // On 0.14.0 an insert that lands in the file which holds its key replaces the row, as a small table's would.
      failing: withOptions(write, mergesSmallFiles ? { "hoodie.parquet.small.file.limit": "0" } : {}),
      fixed: first,
    };
  }
  const keys = [RECORD_KEY, ORDERING].flatMap((key) => fieldsInOption(write.options, key));
  const field = fieldsInOption(write.options, PARTITION).find((name) => !keys.includes(name));
  if (!field || write.options[INDEX]?.startsWith("GLOBAL")) {
    return {
      why: "An upsert under these settings makes no duplicates in a small table. Look for a second writer, or for a change in how keys are encoded.",
    };
  }
  const moving = { ...write, columns: withColumn(write.columns, field, { kind: "string" }) };
  const failing = { ...moving, values: { [field]: "elsewhere" } };
  return {
    ...shared,
    shows: `A row's \`${field}\` changes, and the index looks for its key only in the new partition.`,
    fix: "The index is global, and moves the row.",
    first: moving,
    failing,
    fixed: withOptions(failing, { [INDEX]: "GLOBAL_SIMPLE", "hoodie.simple.index.update.partition.path": "true" }),
  };
};
