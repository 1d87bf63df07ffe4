// What an event log says, whichever Spark release or vendor wrote it. Equal texts and small objects are shared
// between stages and jobs, so treat everything here as read-only.
import type { List } from "../../core/lazy-list.js";
import type { Bytes, EpochMs, Interval, Millis } from "../../core/units.js";
import type { LoggedScan } from "./logged-scan.js";

export type Properties = Readonly<Record<string, string>>;

/** One attempt of one application. */
export interface SparkRun {
  log: LogInfo;
  application: Application;
  environment: Environment;
  /** In the order in which they were added. In local mode the only one is `driver`. */
  executors: Executor[];
  /** In the order in which they started. */
  jobs: List<Job>;
  /** Every stage attempt that was submitted, in that order. Skipped stages are not here. */
  stages: List<Stage>;
  sqlExecutions: SqlExecution[];
  /** The scans of Hudi tables that ran in those executions, and Hudi's own scans of their statistics. */
  scans: LoggedScan[];
  streamingQueries: StreamingQuery[];
  /** What could not be read, each in a sentence for the user. */
  warnings: string[];
}

export interface LogInfo {
  location: string;
  /** Unpacked. */
  bytes: Bytes;
  lines: number;
  /** Lines that were skipped because they are no event. */
  damagedLines: number;
  /** Whether it stops inside a line or a compressed block. */
  cutOff: boolean;
  /** Whether Spark dropped finished jobs from it to save space. */
  compacted: boolean;
}

export interface Application {
  id: string | null;
  name: string | null;
  attempt: string | null;
  user: string | null;
  /** As written, such as `3.4.1-amzn-0`. */
  sparkVersion: string | null;
  start: EpochMs | null;
  /** `null` when the log is unfinished. An end does not mean success, nor its absence failure. */
  end: EpochMs | null;
  /** From Spark 4. It is 0 after a plain `stop()`, even when jobs failed. */
  exitCode: number | null;
  /** The event with the latest time, by its short name, such as `TaskEnd`. */
  lastEvent: { name: string; time: EpochMs } | null;
}

export interface Environment {
  spark: Properties;
  hadoop: Properties;
  /** Has `sun.java.command`, the driver's command line. */
  system: Properties;
  /** `Java Version`, `Scala Version` and `Java Home`. */
  jvm: Properties;
  /** Paths and URLs of the jars and folders on the driver's class path, those that the user added included. */
  classpath: string[];
}

export interface Executor {
  id: string;
  host: string | null;
  cores: number | null;
  added: EpochMs | null;
  removed: EpochMs | null;
  removedReason: string | null;
  /** The most that it has for execution and storage together. */
  maxMemory: Bytes | null;
  /** `null` when Spark took no sample. */
  peakMemory: PeakMemory | null;
}

/** Each is the highest sample of its own kind, and 0 when that kind was never sampled. */
export interface PeakMemory {
  heap: Bytes;
  offHeap: Bytes;
  /** Execution memory on the heap. */
  execution: Bytes;
  /** Storage memory on the heap. */
  storage: Bytes;
  /** Resident size of the JVM. Needs `spark.executor.processTreeMetrics.enabled`. */
  jvmResident: Bytes;
  pythonResident: Bytes;
}

export type Status = "succeeded" | "failed" | "running";

/** The properties of the thread that submitted a job or a stage. */
export interface Submitter {
  /** Hudi's is `Class:activity`. It sticks to later jobs of the thread. */
  description: string | null;
  group: string | null;
  sqlExecutionId: number | null;
  /** `spark.scheduler.pool`. */
  pool: string | null;
  streamingQueryId: string | null;
  batchId: number | null;
}

export interface Job extends Submitter {
  id: number;
  start: EpochMs | null;
  end: EpochMs | null;
  status: Status;
  /** The message and frames of the job's exception. Spark does not log its class. */
  failure: string | null;
  /** Ascending, with those that were skipped. The last is the result stage. */
  stageIds: readonly number[];
  /** Where the log has its end, or else its start. From 1. */
  line: number;
}

/** One attempt of a stage. */
export interface Stage extends Submitter {
  id: number;
  attempt: number;
  /** The short call site, such as `collect at HoodieJavaRDD.java:177`. */
  name: string;
  /** The stack that built its last RDD: 20 lines, innermost first. */
  details: string;
  /** For a retry, only the missing partitions. */
  numTasks: number;
  /** Stage ids. A reused shuffle gets a new id and is skipped, so follow `Rdd.parentIds` to the stage that ran. */
  parentIds: readonly number[];
  /**
   * The stage's last RDD, and then all its narrow ancestors, even those behind a cached one. Their ids are relative to
   * `rddIdBase`, so that stages which do the same work share one list.
   */
  rdds: readonly Rdd[];
  /** Add this to an `id` or one of the `parentIds` in `rdds` to get the id that Spark gave the RDD. */
  rddIdBase: number;
  /** The earliest running job that listed it when it was submitted. */
  jobId: number | null;
  status: Status;
  submitted: EpochMs | null;
  /** The start and the end of `occupancy`, which are quicker to read. */
  launched: EpochMs | null;
  lastTaskEnd: EpochMs | null;
  completed: EpochMs | null;
  failureReason: string | null;
  metrics: StageMetrics;
  /** The most execution memory that one successful task held. */
  peakTaskMemory: Bytes | null;
  /** Over successful tasks. `null` when there are none. */
  quantiles: TaskQuantiles | null;
  /** From the first launch to the last finish. `null` when no task started. */
  occupancy: Occupancy | null;
  /** Launch to finish, summed over all tasks. One that still runs counts up to the log's last event. */
  taskTimeMs: Millis;
  /** The part of `taskTimeMs` that went to tasks that failed or were killed. */
  wastedTimeMs: Millis;
  /** Of those that succeeded. */
  slowestTask: Task | null;
  /** Speculative copies that were launched, and those of them that succeeded. */
  speculation: { launched: number; succeeded: number } | null;
  /** The first 50 distinct ways in which its tasks failed, in the order in which they were seen. Kills are not here. */
  failures: readonly TaskFailure[];
  /** Tasks that started and have no end in the log, oldest first. */
  runningTasks: readonly TaskIdentity[];
  /** Where the log has its completion, or else its submission. From 1. */
  line: number;
}

export interface Rdd {
  id: number;
  /** Its class, such as `MapPartitionsRDD`, unless it was given a name. */
  name: string;
  /** The name of the operation that made it, such as `mapToPair` or `WholeStageCodegen (1)`. */
  scope: string | null;
  callSite: string;
  parentIds: readonly number[];
  /** Such as `MEMORY_AND_DISK_SER`, as of this stage. `null` when it is not persisted. */
  storageLevel: string | null;
  partitions: number;
}

/** Under the History Server's names and rules: sums over every task attempt, failed and killed ones too. */
export interface StageMetrics {
  numCompleteTasks: number;
  numFailedTasks: number;
  numKilledTasks: number;
  executorRunTime: Millis;
  jvmGcTime: Millis;
  /** A sum too. The largest of one task is the stage's `peakTaskMemory`. */
  peakExecutionMemory: Bytes;
  memoryBytesSpilled: Bytes;
  diskBytesSpilled: Bytes;
  inputBytes: Bytes;
  inputRecords: number;
  shuffleReadBytes: Bytes;
  shuffleReadRecords: number;
  shuffleWriteBytes: Bytes;
  shuffleWriteRecords: number;
}

export interface Quantiles {
  min: number;
  p25: number;
  median: number;
  p75: number;
  p95: number;
  max: number;
}

export type Spread = Pick<Quantiles, "median" | "max">;

/** Each metric is sorted on its own, as the History Server does. */
export interface TaskQuantiles {
  /** Launch to finish. */
  duration: Quantiles;
  diskBytesSpilled: Spread;
  inputBytes: Spread;
  shuffleReadBytes: Spread;
  shuffleReadRecords: Pick<Quantiles, "max">;
}

/** How many of a stage's tasks ran over time. Multiply by `spark.task.cpus` for cores. */
export interface Occupancy extends Interval {
  /** The mean number of running tasks in each of up to 64 equal parts of the interval. Its area is `taskTimeMs`. */
  slots: readonly number[];
}

export interface TaskIdentity {
  id: number;
  /** Its place among the tasks of this stage attempt. */
  index: number;
  attempt: number;
  /** From Spark 3.3. It differs from `index` in a stage that is retried. */
  partitionId: number | null;
  executorId: string;
  launched: EpochMs;
}

export interface Task {
  identity: TaskIdentity;
  duration: Millis;
  inputRecords: number;
  shuffleReadRecords: number;
}

/** Failures that differ only in their numbers count as one. The fields describe the first of them. */
export interface TaskFailure {
  /** `ExceptionFailure`, `FetchFailed`, `ExecutorLostFailure`, `Resubmitted`, `TaskResultLost` or `UnknownReason`. */
  reason: string;
  className: string | null;
  /** The exception's message, the first line of a fetch failure, or why the executor was lost. */
  message: string | null;
  /** The whole stack trace, with its causes. */
  trace: string | null;
  /** For a lost executor: whether Spark blames the application. */
  causedByApp: boolean | null;
  /** For a fetch failure, the executor that could not be fetched from. For a lost executor, that one. */
  blamedExecutorId: string | null;
  count: number;
  task: TaskIdentity;
  host: string | null;
  time: EpochMs;
  lastTime: EpochMs;
  /** The executors on which it happened: the first 20. */
  executorIds: string[];
  line: number;
}

export interface SqlExecution {
  id: number;
  /** From Spark 3.4. Its own id, unless it runs inside another execution. */
  rootId: number | null;
  description: string;
  /** The stack that started it. */
  details: string;
  /** The physical plan at its start, as text. That of a data-source write has the writer's options. */
  plan: string;
  /** From Spark 3.3: the session's settings that differ from the application's. */
  modifiedConfigs: Properties;
  start: EpochMs;
  end: EpochMs | null;
  /** From Spark 3.4. */
  error: string | null;
  /** Where the log has its end, or else its start. From 1. */
  line: number;
}

/** One run of a structured streaming query. */
export interface StreamingQuery {
  id: string;
  runId: string;
  name: string | null;
  /** Such as `HoodieStreamingSink[s3://lake/trips]`. */
  sink: string | null;
  sources: string[];
  batches: StreamingBatch[];
  terminated: boolean;
  /** The exception that ended it. */
  error: string | null;
}

export interface StreamingBatch extends Interval {
  id: number;
  inputRows: number | null;
}
