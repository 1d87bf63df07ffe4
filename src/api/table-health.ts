import { InputError } from "../core/errors.js";
import { readText } from "../evidence/read.js";
import { type OpenOptions, open } from "../io/open.js";
import { libraryCall } from "../privacy/exit.js";
import { openTable } from "../readers/hudi/table.js";
import type { ProcessLog } from "../readers/text/model.js";
import type { CheckpointsReport } from "../reports/table/checkpoints/report.js";
import { type CheckpointsOptions, traceCheckpoints } from "../reports/table/checkpoints/trace.js";
import { assessHealth, type HealthOptions } from "../reports/table/health/assess.js";
import type { HealthReport } from "../reports/table/health/report.js";
import { type WriterOptions, writerConfig } from "./writer-config.js";

export type { CheckpointsReport, HealthReport, WriterOptions };

export interface TableHealthOptions extends WriterOptions, Omit<HealthOptions, "settings"> {}
export interface TableCheckpointsOptions extends WriterOptions, Omit<CheckpointsOptions, "settings" | "logs"> {
  /** For a table that Flink writes: a file with the JobManager's log. */
  log?: string | undefined;
}

/** Whether a table's services keep up and its files are sound, and what to mend first. `now` defaults to the clock. */
export const tableHealth = libraryCall(async function tableHealth(
  location: string,
  options: TableHealthOptions = {},
): Promise<HealthReport> {
  const { settings } = await writerConfig(options);
  const table = await openTable(await open(location, options));
  return assessHealth(table, { now: Date.now(), ...options, settings });
});

/** Each write's source checkpoint, and whether it moves as it should. `now` defaults to the clock. */
export const tableCheckpoints = libraryCall(async function tableCheckpoints(
  location: string,
  options: TableCheckpointsOptions = {},
): Promise<CheckpointsReport> {
  const { settings, streamer } = await writerConfig(options);
  const sourceLimit = options.sourceLimit ?? (Number(streamer?.flags["source-limit"]) || undefined);
  const table = await openTable(await open(location, options));
  const logs = options.log === undefined ? [] : await readJobManagerLog(options.log, options);
  return traceCheckpoints(table, { now: Date.now(), ...options, settings, sourceLimit, logs });
});

async function readJobManagerLog(location: string, options: OpenOptions): Promise<ProcessLog[]> {
  const entry = await open(location, options);
  const { logs } = entry.kind === "file" ? await readText(entry, options) : { logs: [] };
  if (logs.some(({ flinkJobs }) => flinkJobs.length > 0)) return logs;
  throw new InputError(`${entry.location} shows no Flink job. Give one file with the JobManager's log, at level INFO.`);
}
