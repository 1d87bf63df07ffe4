// The part of a diagnosis that is particular to a Flink job.

import type { Finding } from "../../core/finding.js";
import { chooseFlinkJob } from "../../derive/flink-job.js";
import { activeTimeline } from "../../derive/table/timeline.js";
import { describeJob, isFlink } from "../../rules/failures/conditions.js";
import type { Facts } from "../../rules/failures/facts.js";
import { jobEnded } from "../../rules/flink/commits.js";
import { FLINK_RULES } from "../../rules/flink/index.js";
import { type Overrides, type RuleResults, runApplicableRules } from "../../rules/rule.js";

/** The patterns about the source checkpoint that HoodieStreamer keeps in its commits, and about a Spark driver. */
const NOT_FLINKS = ["HUDI-RCA-012", "HUDI-RCA-019", "HUDI-RCA-023", "HUDI-RCA-038"];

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
  const rules = FLINK_RULES.filter((rule) => !(failure && rule === jobEnded));
  const results = await runApplicableRules(
    rules,
    { ...describeJob(facts), job, timeline, pending, symptom },
    overrides,
  );
  return { ...results, ruledOut: NOT_FLINKS };
}

/** What leads when no symptom was given: the first fault of the job or, if nothing at all is wrong, how it ended. */
export function flinkLead(findings: Finding[]): Finding | null {
  const faults = findings.filter(({ severity }) => severity !== "info");
  const own = faults.find(({ id }) => FLINK_RULES.some((rule) => rule.id === id));
  return own ?? (faults.length === 0 ? findings.find(({ id }) => id === jobEnded.id) : null) ?? null;
}
