// The part of a diagnosis that is particular to a Flink job.

import type { Finding } from "../../core/finding.js";
import { chooseFlinkJob } from "../../derive/flink-job.js";
import { activeTimeline } from "../../derive/table/timeline.js";
import { errorLogged } from "../../rules/diagnosis/logs.js";
import { describeJob, isFlink } from "../../rules/failures/conditions.js";
import type { Facts } from "../../rules/failures/facts.js";
import { PATTERN_CODE } from "../../rules/failures/refine.js";
import { FLINK_RULES, FLINK_STATE_RULES } from "../../rules/flink/index.js";
import { type Overrides, type RuleResults, runApplicableRules } from "../../rules/rule.js";

export interface FlinkFindings extends RuleResults {
  /** The ids of patterns that cannot explain a symptom of this job. */
  ruledOut: string[];
}

export async function judgeFlinkJob(facts: Facts, overrides?: Overrides): Promise<FlinkFindings> {
  if (!isFlink(facts)) return { findings: [], checked: [], ruledOut: [] };
  const { evidence, table, pending, symptom, failure } = facts;
  const job = chooseFlinkJob(evidence.logs, table?.properties.name ?? null);
  const timeline = table && (await activeTimeline(table));
  // The cause of a failure is told first, and says more than the fact that the job is over.
  const rules = FLINK_RULES.filter((rule) => !(failure && FLINK_STATE_RULES.includes(rule)));
  const results = await runApplicableRules(
    rules,
    { ...describeJob(facts), job, timeline, pending, symptom },
    overrides,
  );
  return { ...results, ruledOut: PATTERN_CODE.flatMap(({ ids, onlyOnSpark }) => (onlyOnSpark ? ids : [])) };
}

/**
 * Picks the finding that leads the report when no symptom was given. It is the first fault that is particular to Flink
 * or, if all is well, the finding that says what the job did.
 */
export function flinkLead(findings: Finding[]): Finding | null {
  const own = findings.filter(({ id }) => id.startsWith("flink-"));
  // An error that made the job restart is told by the findings about that restart.
  const hasOtherFault = findings.some(({ id, severity }) => severity !== "info" && id !== errorLogged.id);
  return own.find(({ severity }) => severity !== "info") ?? (hasOtherFault ? null : own[0]) ?? null;
}
