import { SECOND } from "../../core/units.js";
import type { RunTimeline } from "../../derive/run/model.js";
import { readHistory } from "../../derive/table/read-history.js";
import type { Table } from "../../readers/hudi/table.js";
import type { SparkRun } from "../../readers/spark/model.js";
import { keepingOnly, limitsInForce, type Overrides, type RuleInfo, type RuleResults, runRules } from "../rule.js";
import { gravestFirst } from "../severity.js";
import { type AdviceFacts, gatherAdviceFacts } from "./facts.js";
import { ADVICE_RULES } from "./rules.js";

export { ADVICE_RULES };

/** The least time that a finding must be able to save in order to be reported. It applies to every advice rule. */
const FLOOR = {
  gainShare: { value: 0.05, why: "Of the run. Two runs of one job differ by about as much." },
  gainSeconds: { value: 4, why: "Less is lost in the start of a JVM." },
};

export const ADVICE_FLOOR = { id: "advice", about: "the least gain for which any advice is given", thresholds: FLOOR };
export const ADVICE_TUNABLES: readonly RuleInfo[] = [ADVICE_FLOOR, ...ADVICE_RULES];

/** What is worth changing in a run, the largest gain first. `timeline` is already joined to `tables`. */
export async function advise(
  run: SparkRun,
  timeline: RunTimeline,
  tables: readonly Table[],
  overrides: Overrides = {},
): Promise<RuleResults> {
  return adviceOn(gatherAdviceFacts(run, timeline, await Promise.all(tables.map(readHistory))), overrides);
}

export async function adviceOn(facts: AdviceFacts, overrides: Overrides = {}): Promise<RuleResults> {
  const { gainShare, gainSeconds } = limitsInForce(ADVICE_FLOOR, overrides);
  const runMs = facts.timeline.end - facts.timeline.start;
  const leastMs = Math.max(runMs * gainShare, gainSeconds * SECOND);
  const { findings, checked } = await runRules(ADVICE_RULES, facts, overrides);
  const worthwhile = findings
    .filter(({ gainMs }) => gainMs === undefined || gainMs >= leastMs)
    .map((finding) => ((finding.gainMs ?? 0) > runMs ? { ...finding, gainMs: runMs } : finding))
    .sort((a, b) => (b.gainMs ?? 0) - (a.gainMs ?? 0) || gravestFirst(a, b));
  return keepingOnly(worthwhile, checked);
}
