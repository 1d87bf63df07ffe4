import type { RunAnalysis } from "../../derive/run/analysis.js";
import { settingsOf } from "../../derive/run/settings.js";
import { ADVICE_TUNABLES, advise } from "../../rules/advice/index.js";
import { type Overrides, type RuleResults, runApplicableRules } from "../../rules/rule.js";
import { factsFirst } from "../../rules/severity.js";
import { TIME_RULES } from "../../rules/stuck/time.js";

export const RUN_TUNABLES = [...ADVICE_TUNABLES, ...TIME_RULES];

/** What the rules find in a run, the largest gain first. `phases`, `diagnose`, `compare` and `sweep` all ask here. */
export async function judgeRun(analysis: RunAnalysis, thresholds?: Overrides): Promise<RuleResults> {
  const { run, timeline, tables, driverLog } = analysis;
  const advice = await advise(run, timeline, tables, thresholds);
  const settings = settingsOf(timeline, timeline.operations.findLast(({ kind }) => kind === "write") ?? null);
  const version = timeline.hudiVersion?.value ?? null;
  const waits = await runApplicableRules(TIME_RULES, { eventLog: analysis, driverLog, settings, version }, thresholds);
  return {
    findings: [...advice.findings, ...waits.findings].sort(
      (a, b) => factsFirst(a, b) || (b.gainMs ?? 0) - (a.gainMs ?? 0),
    ),
    checked: [...advice.checked, ...waits.checked],
  };
}
