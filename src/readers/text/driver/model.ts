import type { EpochMs, Millis } from "../../../core/units.js";

/** A line of a driver log. Its time is on the log's own clock, and cut to the log's resolution. */
export interface TimedLine {
  line: number;
  time: EpochMs;
}

/** What the driver did from one line to another. */
export interface Passage {
  activity: string;
  /** The words of the line that began it. */
  words: string;
  from: TimedLine;
  to: TimedLine;
  /** The log stops before it ends. */
  open: boolean;
}

/** Spark's scheduler logs both edges of a stage, which ties the log to an event log. */
export interface StageMark extends TimedLine {
  id: number;
  edge: "submitted" | "completed";
}

export interface LoggedWrite {
  instant: string;
  /** Hudi's word, such as `upsert`. The log shows it only at the commit. */
  type: string | null;
  from: TimedLine;
  /** The end of its catalog sync or round, or else the next write's start or the end of the log. */
  to: TimedLine;
  committed: boolean;
}

/** One sync round of HoodieStreamer. */
export interface SyncRound extends TimedLine {
  /** The base path of the table that it wrote to. `null` where the log does not name it. */
  path: string | null;
  /** Where it resumed. `null` for none. */
  checkpoint: string | null;
  outcome: "committed" | "no-new-data" | "unfinished";
}

/** What a driver log at level INFO tells of the driver's time. */
export interface DriverLog {
  source: string;
  first: TimedLine;
  last: TimedLine;
  resolution: Millis;
  /** Whether it shows Spark stopping. */
  stopped: boolean;
  /** Where the JVM began to exit while the job was still at work, as it does on SIGTERM. 0 if it did not. */
  interruptedLine: number;
  /** In order. They do not overlap. */
  steps: Passage[];
  /** They overlap the steps, since other threads go on logging while one waits. */
  waits: Passage[];
  stages: StageMark[];
  writes: LoggedWrite[];
  rounds: SyncRound[];
  /** The last line that names the holder of the table's lock. */
  lockOwner: (TimedLine & { text: string }) | null;
  /** The first line that shows compaction or clustering on a thread of its own. */
  asyncService: TimedLine | null;
  /** The first line that shows scheduler pools being made, which happens only under FAIR scheduling. */
  fairPools: TimedLine | null;
  /** The lines at which a catalog sync fell back to listing every partition. */
  fullSyncs: TimedLine[];
}

/** Whether the log shows anything of the driver's time. One at level WARN does not, and nor does an executor's. */
export const tellsOfTime = ({ steps, waits, stages }: DriverLog): boolean =>
  steps.length + waits.length + stages.length > 0;
