import type { RuleStatus } from "../../../core/finding.js";
import type { Report } from "../../../core/report.js";
import type { EpochMs, Millis } from "../../../core/units.js";
import type { CheckpointRound } from "../../../derive/table/model.js";
import type { FlinkCheckpoint, FlinkJob } from "../../../readers/text/flink/model.js";
import type { CheckpointFinding } from "../../../rules/checkpoints.js";

export interface CheckpointsReport extends Report<"table-checkpoints"> {
  basePath: string;
  tableName: string | null;
  /** The newest writes, oldest first. Compaction and clustering are left out. */
  rounds: CheckpointRound[];
  /** Earlier writes that were not read. */
  omitted: number;
  /** Writes whose commit could not be read, and which are missing from `rounds`. */
  unread?: number;
  /** The checkpoint that a restarted writer resumes from. `null` also when a later commit could not be read. */
  latest: { instant: string; checkpoint: string } | null;
  /** Set for a table that Flink writes, whose commits store no position in the source. */
  flink: FlinkCheckpoints | null;
  findings: CheckpointFinding[];
  checked: RuleStatus[];
}

export interface FlinkCheckpoints {
  /** The state in which the JobManager's log leaves the job. `null` without that log. */
  jobState: FlinkJob["state"] | null;
  /** The instant that waits for the next checkpoint. */
  openInstant: string | null;
  /** The job's newest checkpoints, oldest first. It is empty without the log. */
  checkpoints: FlinkCheckpointRow[];
}

export interface FlinkCheckpointRow {
  /** `null` on the row of a commit that was made at the end of the input, or from restored state. */
  id: number | null;
  isSavepoint: boolean;
  status: FlinkCheckpoint["status"] | null;
  /** On the log's own clock. */
  started: EpochMs | null;
  durationMs: Millis | null;
  commits: FlinkCommit[];
}

export interface FlinkCommit {
  instant: string;
  recommitted: boolean;
  /** `archived` is an instant that is older than the active timeline. */
  inTable: "completed" | "pending" | "archived" | "absent";
  records: number | null;
}
