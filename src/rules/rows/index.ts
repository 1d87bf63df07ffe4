// The rules about rows that are missing and updates that do not show.

import { type Overrides, type RuleResults, runRules } from "../rule.js";
import { factsFirst } from "../severity.js";
import { batchAgainstTable } from "./batch.js";
import { batchRepeatsKeys, insertDropsStoredKeys, queryRemovesRows, writeErrors } from "./dropped.js";
import type { OrderingExample, RowFacts } from "./facts.js";
import { keysLookAlike } from "./lookalikes.js";
import {
  partitionsDropped,
  rowsDeleted,
  rowsOverwritten,
  tableRecreated,
  tableRestored,
  writeNotCommitted,
  writeRolledBack,
} from "./removed.js";
import { insertLooksRepeated } from "./repeats.js";
import { loggedUpdatesLose, olderVersionWins, readerSkipsLogs, updatesIgnored } from "./updates.js";

/** These judge any ledger, with or without a symptom. */
export const LEDGER_RULES = [writeErrors, updatesIgnored, batchRepeatsKeys, insertDropsStoredKeys];

/** These rules run only for one of their symptoms, because what they find is often intended. */
export const ROW_SYMPTOM_RULES = [
  tableRecreated,
  tableRestored,
  rowsOverwritten,
  partitionsDropped,
  rowsDeleted,
  loggedUpdatesLose,
  olderVersionWins,
  readerSkipsLogs,
  batchAgainstTable,
  writeRolledBack,
  writeNotCommitted,
  queryRemovesRows,
  insertLooksRepeated,
  keysLookAlike,
];

export const ROW_BUDGET = {
  id: "row-budget",
  about: "how much of a table is read for the symptoms duplicates, missing-rows and not-updated",
  thresholds: {
    mib: { value: 2048, why: "Of data files, whose key columns take about ten seconds to read." },
    writes: { value: 200, why: "Each costs two reads of the timeline." },
    archivedDays: { value: 14, why: "Before the newest write. Wrong rows are usually noticed sooner." },
  },
};

/** What is proved comes before what is possible, and then the finding with most rows at stake. The `example` is the first finding's. */
export async function judgeRows(
  facts: RowFacts,
  thresholds?: Overrides,
): Promise<RuleResults & { example: OrderingExample | null }> {
  const { symptom } = facts;
  const rules = symptom
    ? [...LEDGER_RULES, ...ROW_SYMPTOM_RULES].filter(({ symptoms }) => symptoms?.includes(symptom))
    : LEDGER_RULES;
  const { findings, checked } = await runRules(rules, facts, thresholds);
  // The final `|| 0` is for two infinite counts, whose difference is NaN.
  findings.sort((a, b) => factsFirst(a, b) || b.rows - a.rows || 0);
  return {
    findings: findings.map(({ rows, example, ...finding }) => finding),
    checked,
    example: findings[0]?.example ?? null,
  };
}
