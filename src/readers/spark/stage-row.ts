// The columns of the table of stages, and what a stage has before it becomes a row of that table.
import { NO_ITEMS } from "../../core/json.js";
import { columnNumbers } from "../../core/number-table.js";
import type { Occupancy, Stage } from "./model.js";
import { WORK_COLUMNS, type WorkDraft } from "./scheduled-work.js";

export const STAGE_COLUMNS = [
  ...WORK_COLUMNS,
  ...(["attempt", "jobId", "name", "details", "numTasks", "rdds", "rddIdBase", "extras"] as const),
  ...(["submitted", "completed", "launched", "lastTaskEnd", "taskTimeMs", "spans", "spansLength"] as const),
  ...(["numCompleteTasks", "numFailedTasks", "numKilledTasks", "peakTaskMemory", "mostRecords"] as const),
  // The sums, in the order of their columns in a task's record.
  ...(["diskBytesSpilled", "inputBytes", "shuffleReadBytes", "shuffleReadRecords", "executorRunTime"] as const),
  ...(["jvmGcTime", "inputRecords", "memoryBytesSpilled", "shuffleWriteBytes", "shuffleWriteRecords"] as const),
  "peakExecutionMemory",
  // The quantiles of duration, and then the median and the greatest of the first three sums.
  ...(["min", "p25", "median", "p75", "p95", "max"] as const),
  ...(["medianSpilled", "mostSpilled", "medianInput", "mostInput", "medianShuffled", "mostShuffled"] as const),
  // The slowest task. Its launch is counted from the stage's.
  ...(["taskId", "taskIndex", "taskAttempt", "taskPartition", "taskExecutor", "taskLaunched"] as const),
  ...(["taskInputRecords", "taskShuffledRecords"] as const),
] as const;

export const COLUMN = columnNumbers(STAGE_COLUMNS);

/** The fields that few stages need, and that are no numbers. They are kept in an object beside the table. */
export interface StageExtras
  extends Pick<Stage, "failureReason" | "wastedTimeMs" | "speculation" | "failures" | "runningTasks"> {
  /** Only for a stage with too many tasks to keep the span of each. */
  slots: Occupancy["slots"] | null;
}

export const NO_EXTRAS: Readonly<StageExtras> = {
  failureReason: null,
  wastedTimeMs: 0,
  speculation: null,
  failures: NO_ITEMS,
  runningTasks: NO_ITEMS,
  slots: null,
};

export interface StageDraft
  extends WorkDraft,
    Pick<Stage, "attempt" | "jobId" | "numTasks" | "parentIds" | "rddIdBase" | "submitted" | "completed"> {
  /** These two are the ids of their texts. */
  name: number;
  details: number;
  /** An index into `RddLists.lists`. */
  rdds: number;
  extras: StageExtras | null;
}
