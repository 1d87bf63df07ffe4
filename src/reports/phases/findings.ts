import { groupBy } from "../../core/collections.js";
import type { RunAnalysis } from "../../derive/run/analysis.js";
import { settingsInEffect } from "../../derive/run/settings.js";
import { ADVICE_TUNABLES, advise } from "../../rules/advice/index.js";
import { judgeScans, READ_RULES } from "../../rules/reads/index.js";
import { LEDGER_RULES } from "../../rules/rows/index.js";
import {
  joinResults,
  mergeResults,
  type Overrides,
  type RuleResults,
  runApplicableRules,
  withoutOverlap,
} from "../../rules/rule.js";
import { factsFirst } from "../../rules/severity.js";
import { TIME_RULES } from "../../rules/stuck/time.js";
import { judgeLedgers } from "../table/ledger-findings.js";

export const RUN_TUNABLES = [...LEDGER_RULES, ...ADVICE_TUNABLES, ...READ_RULES, ...TIME_RULES];

/** What the rules find in a run: lost rows, and then the largest gain. `phases`, `diagnose`, `compare` and `sweep` all ask here. */
export async function judgeRun(analysis: RunAnalysis, thresholds?: Overrides): Promise<RuleResults> {
  const { run, timeline, tables, driverLog } = analysis;
  const advice = await advise(run, timeline, tables, thresholds);
  const settings = settingsInEffect(timeline, timeline.operations.findLast(({ kind }) => kind === "write") ?? null);
  const version = timeline.hudiVersion?.value ?? null;
  const waits = await runApplicableRules(TIME_RULES, { eventLog: analysis, driverLog, settings, version }, thresholds);
  const rows = await judgeWrites(analysis, thresholds);
  const reads = await judgeScans(analysis, thresholds);
  const timeToGain = withoutOverlap(joinResults([reads, advice, waits]), RUN_TUNABLES);
  timeToGain.findings.sort((a, b) => factsFirst(a, b) || (b.gainMs ?? 0) - (a.gainMs ?? 0));
  return joinResults([rows, timeToGain]);
}

/** The writes to each table are judged apart, and each rule is listed once. */
async function judgeWrites({ writes, tables, timeline }: RunAnalysis, thresholds?: Overrides): Promise<RuleResults> {
  const version = timeline.hudiVersion?.value ?? null;
  const results = [...groupBy(writes, ({ table }) => table)].map(([name, own]) => {
    const table = tables.find(({ properties }) => properties.name === name) ?? null;
    return judgeLedgers(own, table, { settings: own.at(-1)?.settings ?? [], version, engine: "spark" }, thresholds);
  });
  return mergeResults(await Promise.all(results));
}
