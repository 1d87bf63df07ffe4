import type { TableFacts } from "../../derive/table/facts.js";
import { type Overrides, type RuleResults, runApplicableRules, runRules } from "../rule.js";
import { gravestFirst } from "../severity.js";
import bytesNotLive from "./bytes-not-live.js";
import type { WasteFacts } from "./facts.js";
import costlySettings from "./from-settings.js";
import logBacklog from "./log-backlog.js";
import skippedByCompaction from "./skipped-by-compaction.js";
import mergeableFiles from "./small-files.js";

/** The rules that need nothing but the table. */
export const WASTE_RULES = [bytesNotLive, mergeableFiles, logBacklog, skippedByCompaction];
export const WASTE_IN_SETTINGS = [costlySettings];

export async function judgeWaste(
  table: TableFacts,
  { job, symptom }: Omit<WasteFacts, "dataFiles" | "writer">,
  overrides?: Overrides,
): Promise<RuleResults> {
  const use = await table.use();
  const facts = { dataFiles: use && { ...table, use }, writer: null, job, symptom };
  const { findings, checked } = await runRules(WASTE_RULES, facts, overrides);
  const { properties, location } = table.table;
  const named = findings.map((finding) => ({ ...finding, table: properties.name ?? location }));
  return { findings: named.sort(gravestFirst), checked };
}

/** Runs only for one of the symptoms that settings can suggest a cause of. */
export async function guessWaste(facts: Omit<WasteFacts, "dataFiles">, overrides?: Overrides): Promise<RuleResults> {
  const asked = WASTE_IN_SETTINGS.filter(({ symptoms }) => symptoms?.some((symptom) => symptom === facts.symptom));
  return runApplicableRules(asked, { ...facts, dataFiles: null }, overrides);
}
