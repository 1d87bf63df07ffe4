// The events of tasks, stages and jobs are nearly all of a log. Each is flattened into a record, which is a run of
// numbers in a fixed order. A text is stored as its id, and a field that the event lacks as 0.

import { asFields, asList, type Fields, numberOrZero } from "../../core/json.js";
import { columnNumbers } from "../../core/number-table.js";
import type { Holder, RecordWriter } from "./record-writer.js";
import { withoutScopeId } from "./scope.js";

/** Writes one value of a record. */
type Column = (event: Fields, out: RecordWriter) => void;

/** Makes the columns of one type. Each is given the path to its value in an event. */
const columnAt =
  (write: (out: RecordWriter, holder: Fields, key: string) => void) =>
  (...path: string[]): Column => {
    const key = path.pop() as string;
    return (event, out) => {
      let holder = event;
      for (let depth = 0; depth < path.length; depth++) holder = asFields(holder[path[depth] as string]);
      write(out, holder, key);
    };
  };

const number = columnAt((out, holder, key) => out.number(holder, key));
const numberOrMinusOne = columnAt((out, holder, key) => out.number(holder, key, -1));
const text = columnAt((out, holder, key) => out.text(holder, key));
const digits = columnAt((out, holder, key) => out.digits(holder, key));
const flag = columnAt((out, holder, key) => out.derived(holder[key] === true ? 1 : 0));
const countOf = columnAt((out, holder, key) => out.derived(asList(holder[key]).length));
const scope = columnAt((out, rdd, key) => out.text(rdd, key, typeof rdd[key] === "string" && withoutScopeId(rdd[key])));
const storageLevel = columnAt((out, rdd, key) => out.text(rdd, key, storageLevelName(asFields(rdd[key]), out)));
const filledByScanner = columnAt((out, holder, key) =>
  Array.isArray(holder[key]) ? out.add(0, holder, key) : out.derived(0),
);
/** A column that is filled in later. */
const blank: Column = (_, out) => out.derived(0);

/** Every record starts with its kind and its length. */
const HEAD = { kind: blank, length: blank };

const placesIn = <Name extends string>(columns: Record<Name, unknown>): Readonly<Record<Name, number>> =>
  columnNumbers(Object.keys(columns) as Name[]);

export const OUTCOME = { succeeded: 0, killed: 1, resubmitted: 2, failed: 3 } as const;
const OUTCOME_OF_REASON = new Map<unknown, number>([
  ["Success", OUTCOME.succeeded],
  ["TaskKilled", OUTCOME.killed],
  ["TaskCommitDenied", OUTCOME.killed],
  ["Resubmitted", OUTCOME.resubmitted],
]);

const taskOutcome: Column = (event, out) => {
  const outcome = OUTCOME_OF_REASON.get(out.decisive(asFields(event["Task End Reason"]), "Reason")) ?? OUTCOME.failed;
  out.needsWholeEvent = outcome > OUTCOME.killed;
  out.derived(outcome);
};

const jobSucceeded: Column = (event, out) => {
  const result = asFields(event["Job Result"]);
  out.needsWholeEvent = result.Exception !== undefined;
  out.derived(out.decisive(result, "Result") === "JobSucceeded" ? 1 : 0);
};

const peaksIn = (holder: string) => ({
  heap: number(holder, "JVMHeapMemory"),
  offHeap: number(holder, "JVMOffHeapMemory"),
  execution: number(holder, "OnHeapExecutionMemory"),
  storage: number(holder, "OnHeapStorageMemory"),
  jvmResident: number(holder, "ProcessTreeJVMRSSMemory"),
  pythonResident: number(holder, "ProcessTreePythonRSSMemory"),
});

const TASK_INFO = "Task Info";
const METRICS = "Task Metrics";
const READ = [METRICS, "Shuffle Read Metrics"];
const WRITE = [METRICS, "Shuffle Write Metrics"];

const TASK_START = {
  ...HEAD,
  stageId: number("Stage ID"),
  stageAttempt: number("Stage Attempt ID"),
  id: number(TASK_INFO, "Task ID"),
  index: number(TASK_INFO, "Index"),
  attempt: number(TASK_INFO, "Attempt"),
  partitionId: numberOrMinusOne(TASK_INFO, "Partition ID"),
  executor: text(TASK_INFO, "Executor ID"),
  isSpeculative: flag(TASK_INFO, "Speculative"),
  launched: number(TASK_INFO, "Launch Time"),
};

/**
 * `TaskTotals` works out the blank columns. Add a new column at the end, because the code that collects tasks copies and
 * sums whole ranges of these and of the columns above, in this order.
 */
const TASK_END = {
  ...TASK_START,
  duration: blank,
  diskBytesSpilled: number(METRICS, "Disk Bytes Spilled"),
  inputBytes: number(METRICS, "Input Metrics", "Bytes Read"),
  shuffleReadBytes: blank,
  shuffleReadRecords: number(...READ, "Total Records Read"),
  executorRunTime: number(METRICS, "Executor Run Time"),
  jvmGcTime: number(METRICS, "JVM GC Time"),
  inputRecords: number(METRICS, "Input Metrics", "Records Read"),
  memoryBytesSpilled: number(METRICS, "Memory Bytes Spilled"),
  shuffleWriteBytes: number(...WRITE, "Shuffle Bytes Written"),
  shuffleWriteRecords: number(...WRITE, "Shuffle Records Written"),
  peakExecutionMemory: number(METRICS, "Peak Execution Memory"),
  remoteBytesRead: number(...READ, "Remote Bytes Read"),
  localBytesRead: number(...READ, "Local Bytes Read"),
  finished: number(TASK_INFO, "Finish Time"),
  host: text(TASK_INFO, "Host"),
  outcome: taskOutcome,
  ...peaksIn("Task Executor Metrics"),
};

const SAMPLE_OF_MEMORY = { ...HEAD, executor: text("Executor ID"), ...peaksIn("Executor Metrics") };

/** These are in the same places in the records of a job's start and of a stage's. */
const SUBMITTED_BY = {
  ...HEAD,
  description: text("Properties", "spark.job.description"),
  group: text("Properties", "spark.jobGroup.id"),
  sqlExecutionId: digits("Properties", "spark.sql.execution.id"),
  pool: text("Properties", "spark.scheduler.pool"),
  streamingQueryId: text("Properties", "sql.streaming.queryId"),
  batchId: digits("Properties", "streaming.sql.batchId"),
};

const STAGE_INFO = "Stage Info";

const OF_STAGE = {
  id: number(STAGE_INFO, "Stage ID"),
  attempt: number(STAGE_INFO, "Stage Attempt ID"),
  submitted: number(STAGE_INFO, "Submission Time"),
};

/** After these come the ids of its parents, and then its RDDs, up to the end of the record. */
const STAGE_START_EVENT = {
  ...SUBMITTED_BY,
  ...OF_STAGE,
  name: text(STAGE_INFO, "Stage Name"),
  details: text(STAGE_INFO, "Details"),
  numTasks: number(STAGE_INFO, "Number of Tasks"),
  parentCount: countOf(STAGE_INFO, "Parent IDs"),
};

/** The event repeats all that the stage's start said. That is needed only if the start is missing, and the event is then parsed. */
const STAGE_END_EVENT = {
  ...HEAD,
  ...OF_STAGE,
  completed: number(STAGE_INFO, "Completion Time"),
  failureReason: text(STAGE_INFO, "Failure Reason"),
  /** The scanner puts an index into the digest's strings here. See `readRowCounts`. */
  rowCounts: filledByScanner(STAGE_INFO, "Accumulables"),
};

/** After these come the ids of its parents. */
const ONE_RDD = {
  id: number("RDD ID"),
  name: text("Name"),
  scope: scope("Scope"),
  callSite: text("Callsite"),
  storageLevel: storageLevel("Storage Level"),
  partitions: number("Number of Partitions"),
  parentCount: countOf("Parent IDs"),
};

/** After these come the ids of its stages. */
const JOB_START_EVENT = { ...SUBMITTED_BY, id: number("Job ID"), time: number("Submission Time") };
const JOB_END_EVENT = { ...HEAD, id: number("Job ID"), time: number("Completion Time"), succeeded: jobSucceeded };

export const RECORD = placesIn(HEAD);
export const TASK = placesIn(TASK_END);
export const SAMPLE = placesIn(SAMPLE_OF_MEMORY);
export const SUBMITTER = placesIn(SUBMITTED_BY);
export const STAGE_START = placesIn(STAGE_START_EVENT);
export const STAGE_END = placesIn(STAGE_END_EVENT);
export const RDD = placesIn(ONE_RDD);
export const JOB_START = placesIn(JOB_START_EVENT);
export const JOB_END = placesIn(JOB_END_EVENT);

function writeIds(list: unknown, out: RecordWriter): void {
  const ids = asList(list);
  for (let at = 0; at < ids.length; at++) out.number(ids as unknown as Holder, at);
}

/** Such as `MEMORY_AND_DISK_SER`, or `null` if the RDD is not persisted. */
function storageLevelName(level: Fields, out: RecordWriter): string | null {
  const memory = level["Use Memory"] === true;
  const disk = level["Use Disk"] === true;
  const copies = numberOrZero(out.decisive(level, "Replication"));
  if (!memory && !disk) return null;
  if (level["Use Off Heap"] === true) return "OFF_HEAP";
  const place = memory && disk ? "MEMORY_AND_DISK" : memory ? "MEMORY_ONLY" : "DISK_ONLY";
  return place + (memory && level.Deserialized !== true ? "_SER" : "") + (copies > 1 ? `_${copies}` : "");
}

const RDD_COLUMNS = [...Object.values(ONE_RDD), (rdd: Fields, out: RecordWriter) => writeIds(rdd["Parent IDs"], out)];

function writeStageLists(event: Fields, out: RecordWriter): void {
  const info = asFields(event[STAGE_INFO]);
  writeIds(info["Parent IDs"], out);
  for (const rdd of asList(info["RDD Info"])) writeColumns(RDD_COLUMNS, asFields(rdd), out);
}

function writeColumns(columns: Column[], holder: Fields, out: RecordWriter): void {
  for (let at = 0; at < columns.length; at++) (columns[at] as Column)(holder, out);
}

const layout = (columns: Record<string, Column>, ...lists: Column[]): Column[] => [...Object.values(columns), ...lists];

/** By the name of the event, without `SparkListener`. Those with only a head are frequent, and nothing reads them. */
const LAYOUTS = {
  TaskStart: layout(TASK_START),
  TaskEnd: layout(TASK_END),
  StageSubmitted: layout(STAGE_START_EVENT, writeStageLists),
  StageCompleted: layout(STAGE_END_EVENT),
  JobStart: layout(JOB_START_EVENT, (event, out) => writeIds(event["Stage IDs"], out)),
  JobEnd: layout(JOB_END_EVENT),
  StageExecutorMetrics: layout(SAMPLE_OF_MEMORY),
  UnpersistRDD: layout(HEAD),
  BlockUpdated: layout(HEAD),
  TaskGettingResult: layout(HEAD),
};

export const KIND_NAMES = Object.keys(LAYOUTS);
export const KIND = placesIn(LAYOUTS);
const KIND_OF_EVENT = new Map<unknown, number>(KIND_NAMES.map((name, kind) => [`SparkListener${name}`, kind]));
const COLUMNS_OF_KIND = Object.values(LAYOUTS);

/** Writes the record of an event, and returns whether its kind of event has one. */
export function writeRecord(event: Fields, out: RecordWriter): boolean {
  const kind = KIND_OF_EVENT.get(out.decisive(event, "Event"));
  if (kind === undefined) return false;
  writeColumns(COLUMNS_OF_KIND[kind] as Column[], event, out);
  out.values[RECORD.kind] = kind;
  out.values[RECORD.length] = out.values.length;
  return true;
}
