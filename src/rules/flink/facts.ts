// What the rules about a Flink job's run look at: its JobManager's log, its options and its table. Any of them can be absent.

import type { Symptom } from "../../catalog/patterns.js";
import type { LoggedFlinkJob } from "../../derive/flink-job.js";
import type { PendingInstant } from "../../derive/table/model.js";
import type { ActiveTimeline } from "../../derive/table/timeline.js";
import type { FlinkWrite } from "../../readers/text/flink/model.js";
import type { TargetJob } from "../remedies/job.js";
import { rulesOver } from "../rule.js";

export interface FlinkFacts extends TargetJob {
  job: LoggedFlinkJob | null;
  timeline: ActiveTimeline | null;
  pending: PendingInstant[] | null;
  symptom: Symptom | null;
}

export const defineRule = rulesOver<FlinkFacts>();

/** The symptoms that a job which does not commit explains. */
export const NO_ROWS_ARRIVE = ["stalled", "no-new-data", "stale-reads"] as const;

export const lastCommit = (job: LoggedFlinkJob): FlinkWrite | undefined =>
  job.writes.findLast(({ commits }) => commits > 0);
