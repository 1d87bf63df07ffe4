import type { Finding, RuleStatus } from "../../core/finding.js";
import type { List } from "../../core/lazy-list.js";
import type { Phase } from "../../core/phase.js";
import type { Report } from "../../core/report.js";
import type { Setting } from "../../core/setting.js";
import type { Bytes, EpochMs, Interval, Millis } from "../../core/units.js";
import type { LedgerEntry } from "../../derive/ledger/model.js";
import type { Gap, Operation, Rhythm, SourcedValue, TimeAccount, Totals } from "../../derive/run/model.js";
import type { Scan, TableReads } from "../../derive/scans/model.js";
import type { Executor, Quantiles, Status } from "../../readers/spark/model.js";

/** Where the time of one Spark application went, by Hudi operation and phase. */
export interface PhasesReport extends Report<"phases">, Interval {
  /** The event log that was read. */
  source: string;
  application: {
    id: string | null;
    name: string | null;
    /** `false` when the log has no end: the application still runs, or was killed. */
    finished: boolean;
  };
  sparkVersion: SourcedValue | null;
  hudiVersion: SourcedValue | null;
  /** The Hudi settings of the whole application. A key that is absent is unknown, not at its default. */
  settings: Setting[];
  time: TimeAccount;
  operations: Operation[];
  /** What became of the rows of each write that succeeded. */
  ledgers: (LedgerEntry & { operationId: number })[];
  /** Each scan of a Hudi table by a query. */
  scans: Scan[];
  /** Those scans by table, with the statistics and indexes that served them. */
  reads: TableReads[];
  stages: StageReport[];
  gaps: Gap[];
  /** The outermost operations by table and type, the most time first. */
  series: Series[];
  rhythms: Rhythm[];
  executors: ExecutorReport[];
  cores: CoreUse;
  /** The texts that stages refer to by index, each stored once. */
  texts: string[];
  /** Rows that were lost, and then advice, ranked by the time to gain. */
  findings: Finding[];
  checked: RuleStatus[];
}

/** The same report, with stages that may be made as they are read. */
export type LazyPhasesReport = Omit<PhasesReport, "stages"> & { stages: List<StageReport> };

/** Operations of one type on one table. */
export interface Series {
  table: string | null;
  type: string;
  count: number;
  totalMs: Millis;
  medianMs: Millis;
  p95Ms: Millis;
  /** The `id` of the one with the median length, or of the slower of the two in the middle. */
  typical: number;
  /** The `id`s of the slowest, slowest first. */
  slowest: number[];
  /** The median of the first fifth and of the last. `null` for too few operations. */
  trend: { earlyMs: Millis; lateMs: Millis } | null;
}

/** An index into `PhasesReport.texts`. */
export type TextId = number;

/** One stage attempt that ran. */
export interface StageReport {
  id: number;
  attempt: number;
  jobId: number | null;
  /** The `id` of the innermost operation that it belongs to. */
  operation: number | null;
  phase: Phase;
  /** The other phases whose work it did in the same tasks. */
  fused: Phase[];
  /** The finer step within the workflow, such as `bloom-probe`. */
  step: string | null;
  status: Status;
  start: EpochMs;
  /** From submission to completion, or to the end of the log. */
  durationMs: Millis;
  /** The part of `durationMs` before its first task got a core. */
  queuedMs: Millis;
  /** Its share of the run's wall time. */
  wallMs: Millis;
  taskTimeMs: Millis;
  tasks: number;
  metrics: Totals;
  /** The time from launch to finish of the tasks that succeeded. */
  taskMs: Quantiles | null;
  /** The most execution memory that one task held. */
  peakTaskMemory: Bytes | null;
  /** Spark's name for it. */
  name: TextId;
  /** Its job description, which often names another phase. */
  description: TextId | null;
  stack: TextId;
  /** The evidence for its phase. */
  reasons: TextId[];
  /** What decided its number of tasks, and the setting that moves it. */
  taskCount: TextId | null;
  /** The innermost cause of why it failed, or else of its first failed task, in one line. */
  failure: TextId | null;
  /**
   * The slowest of the tasks that succeeded, with the number of `records` that it read. `null` for a stage of one task.
   */
  slowestTask: { id: number; executor: TextId; records: number } | null;
}

export interface ExecutorReport extends Omit<Executor, "maxMemory" | "peakMemory"> {
  /** Whether it died, as opposed to being released. */
  lost: boolean;
}

/** Mean cores in each of equal parts of the run, from its `start` to its `end`. */
export interface CoreUse {
  busy: number[];
  available: number[];
}
