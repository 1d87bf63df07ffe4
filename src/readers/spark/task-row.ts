// Task events are most of a log, so their numbers travel in one flat row: adding up or copying a task is a short loop.
import { type Fields, fieldsOf } from "../../core/json.js";
import type { StageMetrics, Task, TaskIdentity } from "./model.js";

/** The value of each column. A field that the event lacks, or a release never wrote, is 0. */
export type TaskRow = Float64Array;

/** The start or the end of a task. */
export interface TaskEvent {
  row: TaskRow;
  /** The event's `Task Info`. Read only its strings and booleans: its numbers are in the row. */
  info: Fields;
  /** Its `Task End Reason`. */
  reason: Fields;
}

const INFO = "Task Info";
const METRICS = "Task Metrics";
const READ = [METRICS, "Shuffle Read Metrics"];
const WRITE = [METRICS, "Shuffle Write Metrics"];
const PEAKS = "Task Executor Metrics";

/** Where each column is in an event. Those with no path are worked out by `deriveColumns`. The order makes the ranges below. */
const PATHS = {
  stageId: ["Stage ID"],
  stageAttempt: ["Stage Attempt ID"],
  id: [INFO, "Task ID"],
  index: [INFO, "Index"],
  attempt: [INFO, "Attempt"],
  partitionId: [INFO, "Partition ID"],
  finished: [INFO, "Finish Time"],
  launched: [INFO, "Launch Time"],
  duration: [],
  diskBytesSpilled: [METRICS, "Disk Bytes Spilled"],
  inputBytes: [METRICS, "Input Metrics", "Bytes Read"],
  shuffleReadBytes: [],
  shuffleReadRecords: [...READ, "Total Records Read"],
  executorRunTime: [METRICS, "Executor Run Time"],
  jvmGcTime: [METRICS, "JVM GC Time"],
  inputRecords: [METRICS, "Input Metrics", "Records Read"],
  memoryBytesSpilled: [METRICS, "Memory Bytes Spilled"],
  shuffleWriteBytes: [...WRITE, "Shuffle Bytes Written"],
  shuffleWriteRecords: [...WRITE, "Shuffle Records Written"],
  peakExecutionMemory: [METRICS, "Peak Execution Memory"],
  remoteBytesRead: [...READ, "Remote Bytes Read"],
  localBytesRead: [...READ, "Local Bytes Read"],
  heap: [PEAKS, "JVMHeapMemory"],
  offHeap: [PEAKS, "JVMOffHeapMemory"],
  execution: [PEAKS, "OnHeapExecutionMemory"],
  storage: [PEAKS, "OnHeapStorageMemory"],
  jvmResident: [PEAKS, "ProcessTreeJVMRSSMemory"],
  pythonResident: [PEAKS, "ProcessTreePythonRSSMemory"],
};

export const COLUMN_PATHS: readonly (readonly string[])[] = Object.values(PATHS);
export const COLUMN = Object.fromEntries(Object.keys(PATHS).map((name, at) => [name, at])) as Readonly<
  Record<keyof typeof PATHS, number>
>;

/** From column `from` up to, but not including, `to`. */
export interface Columns {
  from: number;
  to: number;
}

export const SPAN: Columns = { from: COLUMN.launched, to: COLUMN.duration + 1 };
export const WITH_QUANTILES: Columns = { from: COLUMN.duration, to: COLUMN.shuffleReadBytes + 1 };
export const SUMMED: Columns = { from: COLUMN.diskBytesSpilled, to: COLUMN.peakExecutionMemory + 1 };

export const newRow = (): TaskRow => new Float64Array(COLUMN_PATHS.length);

export const cell = (row: TaskRow, column: number): number => row[column] as number;

/** As `cell`, for a value that goes into an object. Rounding lets V8 store a small integer without allocating for it. */
export const kept = (row: TaskRow, column: number): number => Math.round(row[column] as number);

/** Fills the row, or gives `null` for any other event. */
export function readTaskEvent(event: Fields, row: TaskRow): TaskEvent | null {
  if (event.Event !== "SparkListenerTaskEnd" && event.Event !== "SparkListenerTaskStart") return null;
  return { row: readTaskRow(event, row), info: fieldsOf(event[INFO]), reason: fieldsOf(event["Task End Reason"]) };
}

/** The object in an event that holds the last key of a path. */
export function holderOf(event: Fields, path: readonly string[]): Fields {
  let holder = event;
  for (let depth = 0; depth < path.length - 1; depth++) holder = fieldsOf(holder[path[depth] as string]);
  return holder;
}

export function readTaskRow(event: Fields, row: TaskRow = newRow()): TaskRow {
  COLUMN_PATHS.forEach((path, column) => {
    const value = path.length === 0 ? 0 : holderOf(event, path)[path[path.length - 1] as string];
    row[column] = Number.isFinite(value) ? (value as number) : column === COLUMN.partitionId ? -1 : 0;
  });
  return row;
}

export function deriveColumns(row: TaskRow): void {
  row[COLUMN.duration] = Math.max(0, cell(row, COLUMN.finished) - cell(row, COLUMN.launched));
  row[COLUMN.shuffleReadBytes] = cell(row, COLUMN.remoteBytesRead) + cell(row, COLUMN.localBytesRead);
}

export function taskIdentity(row: TaskRow, executorId: string): TaskIdentity {
  const partitionId = kept(row, COLUMN.partitionId);
  return {
    id: kept(row, COLUMN.id),
    index: kept(row, COLUMN.index),
    attempt: kept(row, COLUMN.attempt),
    partitionId: partitionId < 0 ? null : partitionId,
    executorId,
    launched: cell(row, COLUMN.launched),
  };
}

export function finishedTask(row: TaskRow, identity: TaskIdentity): Task {
  return {
    identity,
    duration: kept(row, COLUMN.duration),
    inputRecords: kept(row, COLUMN.inputRecords),
    shuffleReadRecords: kept(row, COLUMN.shuffleReadRecords),
  };
}

export interface TaskCounts {
  complete: number;
  failed: number;
  killed: number;
}

/** `sums` has the `SUMMED` columns of a row. */
export function stageMetrics(counts: TaskCounts, sums: readonly number[]): StageMetrics {
  const total = (column: number): number => Math.round(sums[column] as number);
  return {
    numCompleteTasks: counts.complete,
    numFailedTasks: counts.failed,
    numKilledTasks: counts.killed,
    executorRunTime: total(COLUMN.executorRunTime),
    jvmGcTime: total(COLUMN.jvmGcTime),
    peakExecutionMemory: total(COLUMN.peakExecutionMemory),
    memoryBytesSpilled: total(COLUMN.memoryBytesSpilled),
    diskBytesSpilled: total(COLUMN.diskBytesSpilled),
    inputBytes: total(COLUMN.inputBytes),
    inputRecords: total(COLUMN.inputRecords),
    shuffleReadBytes: total(COLUMN.shuffleReadBytes),
    shuffleReadRecords: total(COLUMN.shuffleReadRecords),
    shuffleWriteBytes: total(COLUMN.shuffleWriteBytes),
    shuffleWriteRecords: total(COLUMN.shuffleWriteRecords),
  };
}
