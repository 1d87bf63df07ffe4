// Plans the reproduction of a writer whose settings conflict with its table's.

import { codeSeries, series } from "../../core/format.js";
import type { Setting } from "../../core/setting.js";
import { KEY_GENERATOR, OPERATION, ORDERING, PARTITION, RECORD_KEY, TABLE_TYPE } from "../../rules/config/facts.js";
import { findDrift } from "../../rules/config/index.js";
import type { Planner } from "./plan.js";
import { optionsFrom, planWrite } from "./writer.js";

const CONFLICT_LINE =
  /(?<![\w.])(RecordKey|PartitionPath|PreCombineKey|OrderingFields|KeyGenerator|hoodie\.[\w.]{1,80}):[ \t]{1,20}(\S{1,400})[ \t]{1,20}(\S{1,400})/g;
const CONFLICT_KEYS: Record<string, [writer: string, table: string]> = {
  RecordKey: [RECORD_KEY, "hoodie.table.recordkey.fields"],
  PartitionPath: [PARTITION, "hoodie.table.partition.fields"],
  PreCombineKey: [ORDERING, "hoodie.table.ordering.fields"],
  OrderingFields: [ORDERING, "hoodie.table.ordering.fields"],
  KeyGenerator: [KEY_GENERATOR, "hoodie.table.keygenerator.class"],
};

/**
 * Hudi's error lists both the writer's and the table's values, so it can stand in for config files that were not given.
 */
function conflictSides(message: string): [writer: Setting[], table: Setting[]] {
  const lines = [...message.matchAll(CONFLICT_LINE)].filter((line) => line[3] !== "null");
  const side = (index: 0 | 1): Setting[] =>
    lines.map(([, name = "", ...values]) => ({
      key: CONFLICT_KEYS[name]?.[index] ?? name,
      value: values[index] ?? "",
      origin: "",
    }));
  return [side(0), side(1)];
}

/** Spark's writer does not check the table type against the table's. The table silently keeps its own type. */
const UNCHECKED = TABLE_TYPE;

export const changedConfig: Planner = (facts) => {
  const [writerSide, tableSide] = conflictSides(facts.message);
  const settings = [...facts.settings, ...writerSide];
  const stored = [...facts.tableProperties, ...tableSide];
  const [writer, table] = [optionsFrom(settings), optionsFrom(stored)];
  const changed = Object.keys(writer).filter((key) => key in table && table[key] !== writer[key] && key !== UNCHECKED);
  if (changed.length === 0) {
    const drift = series(findDrift(settings, stored).map(({ what }) => what));
    return {
      why: drift
        ? `The writer and the table differ in the ${drift}, which a small script cannot show safely.`
        : "A script can show a change of key, partition field, ordering field, key generator or folder style. If it is one of these, add the writer's config and the table's `hoodie.properties`.",
    };
  }
  const asTable = planWrite(facts.tableColumns ?? facts.incomingColumns, {
    ...writer,
    ...table,
    [OPERATION]: "upsert",
  });
  const failing = planWrite(asTable.columns, {
    ...asTable.options,
    ...Object.fromEntries(changed.map((key) => [key, writer[key] ?? ""])),
  });
  // Spark holds names that differ in letter case alone to be the same column.
  const names = new Set(asTable.columns.map(({ name }) => name.toLowerCase()));
  const columns = [...asTable.columns, ...failing.columns.filter(({ name }) => !names.has(name.toLowerCase()))];
  return {
    shows: `A second write changes ${codeSeries(changed)}.`,
    fix: "The second write has the table's values again.",
    first: { ...asTable, columns },
    failing: { ...failing, columns },
    fixed: { ...asTable, columns },
    // The check builds the table's key generator from the writer's fields, and a simple one refuses several.
    expected: "Config conflict|Single [\\w-]+ field is expected",
  };
};
