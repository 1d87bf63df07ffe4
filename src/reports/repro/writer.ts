// The user's writer, cut down to an allow-list. Only field names and values from fixed sets pass, so no path, host,
// class of the user's or secret can reach a script.

import { booleanOf, enumOf, listOf, stringOf } from "../../catalog/config.js";
import { present } from "../../core/collections.js";
import type { Setting } from "../../core/setting.js";
import type { Column } from "../../readers/text/model.js";
import { columnAt } from "../../readers/text/schema/column-at.js";
import { keyGeneratorKind } from "../../rules/config/drift.js";
import {
  INDEX,
  KEY_GENERATOR,
  OPERATION,
  ORDERING,
  PARTITION,
  RECORD_KEY,
  TABLE_TYPE,
} from "../../rules/config/facts.js";
import { safePath, withColumn } from "./columns.js";
import type { PlannedWrite, ReproFacts } from "./plan.js";

export const keyGeneratorClass = (name: string): string => `org.apache.hudi.keygen.${name}KeyGenerator`;

const KEY_GENERATORS = ["Simple", "Complex", "Nonpartitioned"];
const MOST_FIELDS = 20;

const SWITCHES = [
  "hoodie.datasource.write.hive_style_partitioning",
  "hoodie.datasource.write.partitionpath.urlencode",
  "hoodie.datasource.write.reconcile.schema",
  "hoodie.datasource.write.schema.allow.auto.evolution.column.drop",
  "hoodie.write.set.null.for.missing.columns",
  "hoodie.schema.on.read.enable",
];

/** The options that settings give, whether they are a writer's or a table's. */
export function optionsFrom(settings: readonly Setting[]): Record<string, string> {
  const fields = (...keys: string[]): string | undefined =>
    keys
      .map((key) => listOf(settings, key))
      .find(present)
      ?.slice(0, MOST_FIELDS)
      .map((field) => safePath(field.replace(/:(?:simple|timestamp)$/i, "")))
      .join(",");
  const oneOf = (choices: string[], ...keys: string[]): string | undefined =>
    choices.find((choice) => keys.some((key) => enumOf(settings, key) === choice.toUpperCase()));
  const generator = [KEY_GENERATOR, "hoodie.table.keygenerator.class", "hoodie.table.keygenerator.type"]
    .map((key) => stringOf(settings, key))
    .find(present);
  const plain = KEY_GENERATORS.find((name) => keyGeneratorKind(name) === keyGeneratorKind(generator ?? ""));
  const options = {
    [RECORD_KEY]: fields(RECORD_KEY, "hoodie.table.recordkey.fields") || undefined,
    [PARTITION]: fields(PARTITION, "hoodie.table.partition.fields"),
    [ORDERING]: fields(ORDERING, "hoodie.table.ordering.fields") || undefined,
    [KEY_GENERATOR]: plain && keyGeneratorClass(plain),
    [TABLE_TYPE]: oneOf(["COPY_ON_WRITE", "MERGE_ON_READ"], TABLE_TYPE, "hoodie.table.type"),
    [OPERATION]: oneOf(["upsert", "insert", "bulk_insert"], OPERATION),
    [INDEX]: oneOf(["SIMPLE", "BLOOM", "GLOBAL_SIMPLE", "GLOBAL_BLOOM"], INDEX),
    ...Object.fromEntries(SWITCHES.map((key) => [key, booleanOf(settings, key)?.toString()])),
  };
  return Object.fromEntries(
    Object.entries(options).filter((option): option is [string, string] => option[1] !== undefined),
  );
}

export const fieldsInOption = (options: PlannedWrite["options"], key: string): string[] =>
  options[key]?.split(",").filter(present) ?? [];

/** Stand-ins for the fields that the evidence does not name. Their columns are added too. */
const STAND_INS = { [RECORD_KEY]: "repro_key", [PARTITION]: "repro_partition", [ORDERING]: "repro_order" };

/** The user's write of these columns, with any that its options name and the columns lack. */
export function planWrite(columns: readonly Column[] | null, given: PlannedWrite["options"]): PlannedWrite {
  const options = { ...STAND_INS, [OPERATION]: "upsert", ...given };
  if (options[KEY_GENERATOR as keyof typeof options] === keyGeneratorClass("Nonpartitioned")) options[PARTITION] = "";
  let all = [...(columns ?? [])];
  for (const key of [RECORD_KEY, PARTITION, ORDERING]) {
    for (const field of fieldsInOption(options, key).filter((path) => !columnAt(all, path))) {
      all = withColumn(all, field, { kind: key === ORDERING ? "long" : "string" });
    }
  }
  return { columns: all, options };
}

/** The writer's options, with the table's where the writer's are not known. */
export function userOptions({ settings, tableProperties }: ReproFacts): PlannedWrite["options"] {
  return { ...optionsFrom(tableProperties), ...optionsFrom(settings) };
}

export function withOptions(write: PlannedWrite, options: PlannedWrite["options"]): PlannedWrite {
  return { ...write, options: { ...write.options, ...options } };
}
