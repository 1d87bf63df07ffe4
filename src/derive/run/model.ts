// A run in Hudi's terms. Everything but `RunTimeline` and `PhasedStage` goes into reports as it is.
import type { List } from "../../core/lazy-list.js";
import type { Phase } from "../../core/phase.js";
import type { Setting } from "../../core/setting.js";
import type { Bytes, Interval, Millis } from "../../core/units.js";
import type { Stage, StageMetrics, Status } from "../../readers/spark/model.js";

export interface RunTimeline extends Readonly<Interval> {
  /** Whether the log reaches the end of the application. */
  readonly finished: boolean;
  /** `null` when the log does not show it. */
  readonly hudiVersion: SourcedValue | null;
  /** The Hudi settings of the whole application. An operation has those that it adds. */
  readonly settings: Setting[];
  /** In the order of `SparkRun.stages`. */
  readonly stages: List<PhasedStage>;
  /** The outermost by start, then the sub-operations by start. An `id` is a place in this list, from 1. */
  readonly operations: readonly Readonly<Operation>[];
  /** By start. Those too short to matter are counted in `time`, and not listed. */
  readonly gaps: readonly Readonly<Gap>[];
  readonly time: TimeAccount;
}

export const lengthOf = ({ start, end }: Interval): Millis => end - start;

/** A value, and where it was found. */
export interface SourcedValue {
  value: string;
  origin: string;
}

/** What a stage did, and why we say so. Stages of one kind share one object. */
export interface StagePhase {
  phase: Phase;
  /** The other phases whose work it did in the same tasks. */
  fused: Phase[];
  /** The finer step within the workflow, such as `bloom-probe`. See `stepInfo`. */
  step: string | null;
  /** The evidence, in words. */
  reasons: string[];
}

export interface PhasedStage extends Readonly<Interval> {
  /** Its place in `RunTimeline.stages`. Compare this, because each reading of a stage gives a new object. */
  readonly row: number;
  readonly stage: Readonly<Stage>;
  readonly call: Readonly<StagePhase>;
  /** The innermost operation that it belongs to. */
  readonly operation: number | null;
  /** Its share of the run's wall time. Stages that overlap share by the task slots that they held. */
  readonly wallMs: Millis;
}

/** The parts add up to the length of the run or operation. */
export interface TimeAccount {
  /** Only phases that ran, in the order of `PHASES`. */
  phases: PhaseTime[];
  /** No stage was running. */
  driverMs: Millis;
  /** A stage was ready, and there was no executor. */
  waitingMs: Millis;
  /** The share of other operations that ran at the same time. Always 0 for the run. */
  concurrentMs: Millis;
}

export interface PhaseTime {
  phase: Phase;
  wallMs: Millis;
  taskTimeMs: Millis;
  stages: number;
  metrics: Totals;
  /**
   * The duration of the slowest task divided by that of a typical one, in the phase's longest stage. `null` with fewer
   * than two successful tasks.
   */
  skew: number | null;
  /** The most execution memory that one task held. */
  peakTaskMemory: Bytes | null;
  /** Executors whose loss failed one of its tasks. */
  lostExecutors: number;
}

/** Totals of task metrics, named and added up as Spark's History Server does. */
export type Totals = Pick<
  StageMetrics,
  | "numCompleteTasks"
  | "numFailedTasks"
  | "numKilledTasks"
  | "executorRunTime"
  | "jvmGcTime"
  | "inputBytes"
  | "shuffleReadBytes"
  | "shuffleWriteBytes"
  | "memoryBytesSpilled"
  | "diskBytesSpilled"
>;

export interface Operation extends Interval {
  id: number;
  kind: "write" | "service" | "query";
  /** Hudi's word: `upsert`, `bulk_insert`, `compaction`, `clean`, ... Also `query`, and `write` when the log does not say. */
  type: string;
  /** Its name. The metadata table of `trips` is `trips_metadata`. */
  table: string | null;
  path: string | null;
  /** From the table, or from job descriptions that name it. */
  instant: string | null;
  /** The SQL statement that the user ran, where Hudi's word for it differs. */
  statement: "MERGE INTO" | "UPDATE" | "DELETE" | null;
  /**
   * `succeeded` means that nothing shows a failure: before Spark 3.4 the log has none that is raised on the driver.
   * `running` means that the log stops before the operation does.
   */
  status: Status;
  /** Whether a write reached the table. `null` for a service or a query. */
  ending: WriteEnding | null;
  /** The first line of what Spark logged when it failed. */
  error: string | null;
  /**
   * The id of the operation inside which this one ran. For an inline service that is its write. For a service of the
   * metadata table it is the operation that triggered it.
   */
  parent: number | null;
  /** Whether a service only looked for work, or wrote a plan for later. */
  planOnly: boolean;
  /**
   * The row in which it is drawn, counted from 0. Operations that overlap are in different lanes, and a sub-operation
   * is in its parent's lane.
   */
  lane: number;
  /** The micro-batch of a streaming query. */
  batchId: number | null;
  sqlExecutionId: number | null;
  /** The index that its stages show at work, such as `bloom` or `record`. */
  index: string | null;
  /** The writer's options and the session's settings. `settingsInEffect` adds the application's. */
  settings: Setting[];
  /** Includes its sub-operations. */
  time: TimeAccount;
  /** What the table says that it wrote. `null` without the table. */
  written: WrittenCounts | null;
}

/**
 * `killed`: Spark was shut down under it. `uncommitted`: it made no commit, and the evidence does not say whether it
 * failed or was killed. `unknown`: it may have committed, or may still be running.
 */
export type WriteEnding = "committed" | "failed" | "killed" | "uncommitted" | "unknown";

export interface WrittenCounts {
  inserted: number;
  updated: number;
  deleted: number;
  /** Every record in the files written, those copied unchanged included. */
  records: number;
  files: number;
  partitions: number;
  bytes: Bytes;
  /** Records written for each record that changed. `null` when none changed. */
  amplification: number | null;
  slowestTask: SlowestWrite | null;
}

/** What the slowest task of the write stage was writing. */
export interface SlowestWrite {
  stageId: number;
  durationMs: Millis;
  partition: string;
  fileId: string;
  /** The files that this task wrote. `partition` and `fileId` are those of the largest. */
  files: number;
  records: number;
  bytes: Bytes;
}

/** A stretch in which no task could run. */
export interface Gap extends Interval {
  /** `driver`: no stage was submitted. `executors`: a stage was, and no executor was there. */
  kind: "driver" | "executors";
  /** The outermost operation that it falls in. */
  operation: number | null;
  /** The phases on either side of it, within that operation if there is one. */
  after: Phase | null;
  before: Phase | null;
  /** Where it falls, in words: `after the commit`. */
  place: string;
  /** What can run there, as ids of `driverActivities`. These are possibilities, not findings. */
  candidates: readonly string[];
  /** Set only on evidence. */
  cause: GapCause | null;
}

export interface GapCause {
  /** An id of `driverActivities`. */
  activity: string;
  evidence: string;
}

/** A service that makes every Nth write of a table slow. */
export interface Rhythm {
  table: string;
  /** Such as `compaction` or `metadata compaction`. */
  service: string;
  every: number;
  /** The writes that ran it. */
  operations: number[];
  /** The median duration of the writes that ran the service, and of those that did not. */
  withMs: Millis;
  withoutMs: Millis;
}
