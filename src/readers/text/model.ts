import type { Setting } from "../../core/setting.js";
import type { EpochMs, Millis } from "../../core/units.js";
import type { FlinkJob } from "./flink/model.js";

/** A line of an input. Lines count from 1. */
export interface SourceLine {
  source: string;
  line: number;
}

export interface Frame {
  /** In full, without module or class loader: `org.apache.hudi.io.HoodieMergeHandle`. */
  class: string;
  method: string;
  file: string | null;
  /** The line in `file`. */
  fileLine: number | null;
  /** From the `~[name.jar:version]` that Log4j 2 appends. */
  jar: string | null;
}

/** One exception of a chain. */
export interface Thrown {
  /** As printed: nearly always in full. Python exceptions count too. */
  class: string;
  /** May have several lines; `""` when there is none. */
  message: string;
  /** Innermost call first. Empty for an exception that is only named in another's message. */
  frames: Frame[];
  /** The line of the input on which it is named. */
  line: number;
}

/** An exception with its causes. */
export interface Trace {
  /** Outermost first; never empty. Includes causes that only a message names, or Spark's "most recent failure". */
  chain: Thrown[];
  /** The last of `chain`. */
  cause: Thrown;
  /** The cause's first Hudi frame or, when it has none, that of the nearest wrapper. */
  firstHudiFrame: Frame | null;
  /** Frames whose exception is not named, because the text starts in the middle of a wrapper. */
  outerFrames: Frame[];
  /** The `Suppressed:` blocks and their causes, which are no part of the chain. */
  suppressed: Thrown[];
  /** The text ends where a further cause was announced or is to be expected. */
  cutOff: boolean;
  /** What stood before it: the log message, or `Exception in thread "main"`. */
  context: string;
  line: number;
}

/** A trace in a log. Repeats of one fault are kept once, at their last occurrence. */
export interface LoggedTrace extends Trace {
  source: string;
  count: number;
  /** Where the passage of its first occurrence starts. The other fields are of the last. An older bundle lacks it. */
  firstLine?: number;
  /** The start of the text that it was read from, without the frames. */
  passage: string;
}

/** A log line that tells of something other than an exception. */
export interface LogEvent extends SourceLine {
  text: string;
  /** The log's own clock, read as UTC unless the line gives a zone. */
  time: EpochMs | null;
}

/** A process or container that ended badly. Repeats are kept once, at their last occurrence. */
export interface Exit extends LogEvent {
  /** `null` when the line gives none. */
  code: number | null;
  /** `memory-limit`: YARN or Kubernetes killed it. `heap`: the JVM's own OutOfMemoryError handler did. */
  reason: "memory-limit" | "heap" | "heartbeat" | "node-lost" | "disk" | "signal" | "unknown";
  count: number;
  /** Set where a launcher, such as YARN or a scheduler, says that the whole job ended so. */
  isOfTheJob?: boolean;
}

export interface GcPauses {
  count: number;
  fullCount: number;
  totalMs: Millis;
  longestMs: Millis;
  longest: SourceLine;
}

/** What a log shows of how its job ended. A line is 0 when there is none. */
export interface LogEnding {
  /** Spark logged its shutdown after its last start, or the cluster manager reported a success. */
  stopped: boolean;
  /** Where YARN or Flink last called the whole application a success. */
  succeededLine: number;
  lastCommitLine: number;
  /** Where the last write began, if it was never committed. */
  uncommittedLine: number;
  /** Where Spark last said that one of its jobs failed. It says so at level INFO, apart from the exception. */
  failedJobLine: number;
  /** Where the JVM began to exit while the job was still at work, as it does on SIGTERM. */
  interruptedLine: number;
  /** The last text that looks like a trace and could not be read as one. */
  unreadTraceLine: number;
  /** Lines seem to have been filtered out by their level, and an exception would have gone with them. */
  isFiltered: boolean;
}

/** A pasted trace, or the log of a driver or an executor. */
export interface ProcessLog {
  source: string;
  /** `driver-log` when the text shows what the job was doing before it failed. */
  kind: "trace" | "driver-log" | "executor-log";
  /**
   * The failure that ended the job. It is `null` when the job did not fail, or failed without an exception. If the
   * exception only says that something failed, the cause that was logged before it is appended to the chain.
   */
  failure: LoggedTrace | null;
  /** `null` in a bundle that did not store it. */
  ending: LogEnding | null;
  /** Every distinct trace, the failure included, in order of last occurrence. */
  traces: LoggedTrace[];
  /** The last lines at level ERROR or FATAL, or with a message of Spark's that was printed without its exception. */
  errors: LogEvent[];
  /** Lines at any level in which Hudi says why it did nothing, or undid something. The last of each kind. */
  notices: (LogEvent & { count: number })[];
  /**
   * The start of a pasted text, or the last lines of a log. Signatures that are not exceptions are matched against it.
   */
  excerpt: string;
  /** Hudi's word for the operation under way at the failure, or else the last one: `upsert`, `compaction`. */
  operation: string | null;
  instant: string | null;
  tableName: string | null;
  /** The base paths of the data tables that it mentions, the last mentioned last. */
  tablePaths: string[];
  applicationId: string | null;
  hudiVersion: string | null;
  sparkVersion: string | null;
  engine: "spark" | "flink" | "hive" | "trino" | "kafka-connect" | null;
  vendor: "emr" | "glue" | "databricks" | "dataproc" | null;
  /** The jobs that a Flink JobManager's log shows, in the order in which they started. */
  flinkJobs: FlinkJob[];
  exits: Exit[];
  gc: GcPauses | null;
  /** The first and last timestamps, on the log's own clock. */
  start: EpochMs | null;
  end: EpochMs | null;
}

/** The settings of one input, in its order. Keys are kept as typed, known to Hudi or not; a repeated key appears twice. */
export interface Config {
  source: string;
  /** `table-properties` is a `hoodie.properties`. */
  kind: "writer-config" | "table-properties";
  /** In words: `properties`, `JSON`, `option calls`, `HoodieStreamer command line`. */
  form: string;
  settings: Setting[];
  /** Keys that code sets to an expression, whose value the text does not show. `value` is the expression. */
  unresolved: Setting[];
  /** Set when it is HoodieStreamer's. The flags that stand for a key are among `settings` too. */
  streamer: Streamer | null;
}

export interface Streamer {
  multiTable: boolean;
  /** By name without the dashes: `continuous` is `"true"`, `source-limit` is `"5000000"`. */
  flags: Record<string, string>;
}

/** One type system for every schema form. `bytes` and `fixed` are `binary`; an enum is a `string`. */
export type DataType =
  | { kind: "boolean" | "byte" | "short" | "int" | "long" | "float" | "double" | "string" | "binary" | "date" | "null" }
  | { kind: "timestamp"; unit: "millis" | "micros" | "nanos"; local: boolean }
  | { kind: "decimal"; precision: number; scale: number }
  | { kind: "struct"; columns: Column[] }
  | { kind: "array"; element: DataType; elementNullable: boolean }
  | { kind: "map"; key: DataType; value: DataType; valueNullable: boolean }
  | { kind: "union"; members: DataType[] }
  | { kind: "other"; name: string };

export interface Column {
  name: string;
  type: DataType;
  nullable: boolean;
  /** Whether an Avro field has a default; `null` in the forms that cannot say. */
  hasDefault: boolean | null;
}

export interface Schema {
  source: string;
  form: "Avro" | "Spark JSON" | "DDL" | "printSchema" | "StructType";
  /** From the label before it, such as `writerSchema:` or `Table's schema`. */
  role: "table" | "incoming" | null;
  columns: Column[];
}

/** One check of Hudi's health checker, or one detector of its layout analyzer. Unknown names and statuses are kept. */
export interface ReportedCheck {
  name: string;
  status: string;
  summary: string;
  findings: string[];
  /** `observed.*`, `effective.*` and `hoodie.*`, with every value as text. */
  effectiveConfigs: Record<string, string>;
}

export interface HealthCheckerReport extends SourceLine {
  basePath: string | null;
  tableType: string | null;
  overallStatus: string;
  checks: ReportedCheck[];
  errors: string[];
}

export interface LayoutAnalyzerReport extends SourceLine {
  basePath: string | null;
  metadataTableEnabled: boolean | null;
  partitions: number | null;
  files: number | null;
  bytes: number | null;
  medianFileBytes: number | null;
  /** Standard deviation over mean of the partitions' bytes. */
  skew: number | null;
  largestPartitionShare: number | null;
  detectors: ReportedCheck[];
}

export interface Lock {
  /** The address or identity hash, which is the same wherever one dump names this lock. */
  id: string;
  class: string | null;
}

export interface JavaThread {
  name: string;
  /** Java's name for it: `RUNNABLE`, `BLOCKED`, `WAITING`, `TIMED_WAITING`. `null` for the JVM's own threads. */
  state: string | null;
  /** `null` where the form does not say: `jstack -F` and most of Spark's UI. */
  daemon: boolean | null;
  frames: Frame[];
  holds: Lock[];
  /** The monitor that it is blocked on, or the object or condition that it waits for. */
  awaits: Lock | null;
  line: number;
}

export interface ThreadDump extends SourceLine {
  form: "jstack" | "jstack -F" | "Spark UI";
  threads: JavaThread[];
  /** The JVM itself reported a deadlock. */
  deadlock: boolean;
}

/** The evidence that is found in text. One text may hold several kinds. */
export interface TextEvidence {
  logs: ProcessLog[];
  configs: Config[];
  schemas: Schema[];
  healthReports: HealthCheckerReport[];
  layoutReports: LayoutAnalyzerReport[];
  threadDumps: ThreadDump[];
}

export const TEXT_LISTS = ["logs", "configs", "schemas", "healthReports", "layoutReports", "threadDumps"] as const;
