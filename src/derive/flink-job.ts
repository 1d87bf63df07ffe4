// Picks, from the jobs in JobManagers' logs, the one that a report is about.
import type { EpochMs } from "../core/units.js";
import { hudiJobs } from "../readers/text/flink/ending.js";
import type { FlinkJob } from "../readers/text/flink/model.js";
import type { ProcessLog } from "../readers/text/model.js";

export interface LoggedFlinkJob extends FlinkJob {
  source: string;
  /** The time of its end, or else of the log's last line. */
  lastSeen: EpochMs | null;
  /** How many commits earlier jobs in the logs made to the same tables. */
  earlierCommits: number;
}

/**
 * The newest job that writes the named table, with that table's writes alone. Flink logs the name that the job declares,
 * which need not be the one that the table stores, so without a match it is the newest job that writes to Hudi.
 */
export function chooseFlinkJob(logs: readonly ProcessLog[], tableName: string | null): LoggedFlinkJob | null {
  const logOfJob = new Map(
    logs
      .toSorted((a, b) => (a.end ?? 0) - (b.end ?? 0))
      .flatMap((log) => log.flinkJobs.map((job) => [job, log] as const)),
  );
  const jobs = hudiJobs([...logOfJob.keys()]);
  const named = jobs.findLast(({ tables }) => tableName !== null && tables.includes(tableName));
  const job = named ?? jobs.at(-1);
  const log = job && logOfJob.get(job);
  if (!job || !log) return null;
  const earlier = jobs
    .slice(0, jobs.indexOf(job))
    .filter(({ tables }) => tables.some((name) => job.tables.includes(name)));
  return {
    ...job,
    writes: job.writes.filter(({ table }) => !named || table === null || table === tableName),
    source: log.source,
    lastSeen: job.ended?.time ?? log.end,
    earlierCommits: earlier.reduce((total, { commits }) => total + commits, 0),
  };
}
