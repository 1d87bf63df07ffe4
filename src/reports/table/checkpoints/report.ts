import type { RuleStatus } from "../../../core/finding.js";
import type { Report } from "../../../core/report.js";
import type { CheckpointRound } from "../../../derive/table/model.js";
import type { CheckpointFinding } from "../../../rules/checkpoints.js";

export interface CheckpointsReport extends Report<"table-checkpoints"> {
  basePath: string;
  tableName: string | null;
  /** The newest writes, oldest first. Compaction and clustering are left out. */
  rounds: CheckpointRound[];
  /** Earlier writes that were not read. */
  omitted: number;
  /** The checkpoint that a restarted writer resumes from. */
  latest: { instant: string; checkpoint: string } | null;
  findings: CheckpointFinding[];
  checked: RuleStatus[];
}
