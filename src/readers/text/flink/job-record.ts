// What has been read so far of one Flink job.
import type { Setting } from "../../../core/setting.js";
import type { FlinkCheckpoint, FlinkJob, FlinkWrite, LoggedMoment } from "./model.js";
import { settingsOfOperators } from "./operators.js";

/** So many of a job's newest checkpoints and writes are kept, however long its log is. */
const MOST_KEPT = 200;

function append<T>(list: T[], item: T): T {
  if (list.push(item) > MOST_KEPT) list.shift();
  return item;
}

export class JobRecord {
  readonly job: FlinkJob = {
    state: "running",
    started: null,
    stopRequested: null,
    ended: null,
    startedFromState: null,
    restarts: 0,
    lastRestart: null,
    tables: [],
    settings: [],
    checkpoints: [],
    writes: [],
    firstInstant: null,
    commits: 0,
    refusedTriggers: null,
  };
  /** The place in the log at which each of Hudi's operators was first deployed. */
  readonly operators = new Map<string, string>();
  tableType: Setting | null = null;

  addTable(name: string): void {
    if (!this.job.tables.includes(name) && this.job.tables.length < MOST_KEPT) this.job.tables.push(name);
  }

  /** The checkpoint with this id, which is added if the log has not named it before. */
  checkpoint(id: number, at: LoggedMoment): FlinkCheckpoint {
    const { checkpoints } = this.job;
    const known = checkpoints.findLast((checkpoint) => checkpoint.id === id);
    return known ?? append(checkpoints, { id, isSavepoint: false, status: "pending", durationMs: null, ...at });
  }

  findWrite(instant: string): FlinkWrite | undefined {
    return this.job.writes.findLast((write) => write.instant === instant);
  }

  /** The write of this instant, which is added if the log has not named it before. */
  write(instant: string, at: LoggedMoment): FlinkWrite {
    this.job.firstInstant ??= instant;
    const added = { instant, table: null, commits: 0, checkpointId: null, recommitLine: null, ...at };
    return this.findWrite(instant) ?? append(this.job.writes, added);
  }

  /** Hudi commits when it hears that a checkpoint has completed, and takes no part in the next one until it is done. */
  commit(instant: string, at: LoggedMoment): void {
    const write = this.write(instant, at);
    write.commits++;
    this.job.commits++;
    if (write.recommitLine !== null) return;
    write.checkpointId = this.job.checkpoints.findLast(({ status }) => status === "completed")?.id ?? null;
  }

  finish(clusterSettings: Setting[]): FlinkJob {
    const { job, tableType } = this;
    // The operators of a job with several sinks cannot be told apart by table.
    const ofSink = job.tables.length > 1 ? [] : settingsOfOperators(this.operators, job.started !== null);
    const stated = job.tables.length === 1 && tableType ? [tableType] : [];
    const hasLogs = tableType?.value === "MERGE_ON_READ";
    const meaningful = ofSink.filter(({ key }) => hasLogs || key !== "compaction.async.enabled");
    return { ...job, settings: [...clusterSettings, ...stated, ...meaningful] };
  }
}
