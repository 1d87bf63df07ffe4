import type { Setting } from "../../../core/setting.js";
import type { EpochMs, Millis } from "../../../core/units.js";

/** A line of a JobManager's log. Its time is on the log's own clock, and `null` where the layout has none. */
export interface LoggedMoment {
  line: number;
  time: EpochMs | null;
}

export const FLINK_JOB_STATES = ["running", "finished", "cancelled", "failed", "suspended"] as const;
/** `pending` also for a checkpoint that was under way when the job stopped or restarted. */
export const FLINK_CHECKPOINT_STATES = ["pending", "completed", "expired", "declined", "failed"] as const;

export interface FlinkCheckpoint extends LoggedMoment {
  id: number;
  isSavepoint: boolean;
  status: (typeof FLINK_CHECKPOINT_STATES)[number];
  durationMs: Millis | null;
}

/** An instant that Hudi's coordinator opened, committed or committed again. */
export interface FlinkWrite extends LoggedMoment {
  instant: string;
  table: string | null;
  /** How many times the log shows it being committed. */
  commits: number;
  /** The checkpoint whose completion committed it. `null` for a commit at the end of the input or after a restore. */
  checkpointId: number | null;
  /** The line on which the coordinator set out to commit it again from restored state. */
  recommitLine: number | null;
}

/** One job, as far as the JobManager's log shows it. */
export interface FlinkJob {
  state: (typeof FLINK_JOB_STATES)[number];
  /** `null` when the log begins after the job did. */
  started: LoggedMoment | null;
  /** Where someone first asked for the job to be cancelled or stopped. */
  stopRequested: LoggedMoment | null;
  ended: LoggedMoment | null;
  /** Whether it began from a checkpoint or a savepoint. `null` when the log does not say. */
  startedFromState: boolean | null;
  restarts: number;
  lastRestart: LoggedMoment | null;
  /** The names of the Hudi tables that it writes. */
  tables: string[];
  /** The settings that the log states, and those that follow from the operators that the job runs. */
  settings: Setting[];
  /** The newest checkpoints and writes, oldest first. */
  checkpoints: FlinkCheckpoint[];
  writes: FlinkWrite[];
  /** These two cover the whole log, and not only the newest writes. */
  firstInstant: string | null;
  commits: number;
  /** The attempts to start a checkpoint that have failed since the last one started. */
  refusedTriggers: (LoggedMoment & { count: number; text: string }) | null;
}
