// How a JobManager's log ends. It is the state of the job that tells, since the process outlives its jobs.
import type { FlinkJob } from "./model.js";

/** The jobs that write to Hudi, or all of them where the log shows none that does. */
export function hudiJobs(jobs: FlinkJob[]): FlinkJob[] {
  const writers = jobs.filter(({ tables, writes }) => tables.length + writes.length > 0);
  return writers.length > 0 ? writers : jobs;
}

export interface FlinkEnding {
  /** The table that the job writes, if it writes only one. */
  tableName: string | null;
  hasEnded: boolean;
  /** The line on which the job finished, or 0 if it did not. */
  succeededLine: number;
  /**
   * Whether trouble on a line says nothing of how the job went. A stop on request interrupts whatever the tasks are
   * doing, and the failure of an earlier job is over once a new one commits to the same tables.
   */
  isBesideThePoint(line: number): boolean;
}

/** The ending of the newest job that writes to Hudi. `null` for a log that shows no Flink job. */
export function flinkEnding(jobs: FlinkJob[]): FlinkEnding | null {
  const newest = hudiJobs(jobs).at(-1);
  if (!newest) return null;
  const shutdowns = jobs.flatMap(({ state, stopRequested, ended }) => {
    if (!stopRequested || !ended || state === "failed") return [];
    // What comes after the end is noise too, unless another job runs then.
    const isOver = jobs.every((other) => other.ended !== null && other.ended.line <= ended.line);
    return [{ from: stopRequested.line, to: isOver ? Infinity : ended.line }];
  });
  const isTakenOver = ({ state, tables }: FlinkJob): boolean =>
    state !== "failed" || tables.every((table) => newest.tables.includes(table));
  const replacesOthers = jobs.length > 1 && newest.commits > 0 && jobs.every(isTakenOver);
  const firstLine = replacesOthers ? (newest.started?.line ?? 0) : 0;
  return {
    tableName: newest.tables.length === 1 ? (newest.tables[0] ?? null) : null,
    hasEnded: newest.ended !== null,
    succeededLine: newest.state === "finished" ? (newest.ended?.line ?? 0) : 0,
    isBesideThePoint: (line) => line < firstLine || shutdowns.some(({ from, to }) => line > from && line <= to),
  };
}
