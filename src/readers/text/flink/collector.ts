// Follows Flink's jobs through a JobManager's log: their states, their checkpoints, and the instants that Hudi commits.
import { truncate } from "../../../core/format.js";
import type { Setting } from "../../../core/setting.js";
import { parseLogTime } from "../log/line.js";
import type { Cue } from "../log/scan.js";
import { JobRecord } from "./job-record.js";
import type { FlinkJob, LoggedMoment } from "./model.js";
import { hudiOperatorsIn } from "./operators.js";

/** A session cluster runs many jobs. So many of the newest are kept. */
const MOST_JOBS = 50;
const LONGEST_REASON = 300;
const JOB_ID = "([\\da-f]{32})";
/** Stands for the job of Hudi's lines in an excerpt that names no job. */
const UNNAMED = "";

const END_STATES: Record<string, FlinkJob["state"]> = {
  FINISHED: "finished",
  CANCELED: "cancelled",
  FAILED: "failed",
  SUSPENDED: "suspended",
};

type Groups = (string | undefined)[];

/** Calls `take` with the groups of the expression, for each line that has one of the words and matches it. */
function cue(words: string[], expression: string, take: (groups: Groups, at: LoggedMoment) => void): Cue {
  let pattern: RegExp | undefined;
  const accept = (text: string, line: number): void => {
    pattern ??= new RegExp(expression);
    const match = pattern.exec(text);
    if (match) take(match.slice(1), { line, time: parseLogTime(text) });
  };
  return { words, accept };
}

export class FlinkJobCollector {
  /** By job id, in the order in which the log first names them. */
  readonly #jobs = new Map<string, JobRecord>();
  readonly #clusterSettings = new Map<string, Setting>();

  constructor(readonly source: string) {}

  readonly #jobCues: Cue[] = [
    cue(
      ["Loading configuration property"],
      "property: (execution\\.(?:checkpointing\\.(?:interval|timeout)|runtime-mode)), (.{1,40})",
      ([key = "", value = ""], at) =>
        this.#clusterSettings.set(key, { key, value: value.trim(), origin: this.#origin(at) }),
    ),
    cue(["Initializing job"], `Initializing job .*\\(${JOB_ID}\\)`, ([id = ""]) => {
      // With high availability, a new JobManager runs a job again under the same id.
      this.#jobs.delete(id);
      this.#named(id);
    }),
    cue(
      ["No checkpoint found during", "Restoring job"],
      `No checkpoint found during restore|Restoring job ${JOB_ID} from`,
      ([id]) => {
        const { job } = id ? this.#named(id) : this.#newest();
        if (job.started === null && job.checkpoints.length === 0) job.startedFromState = id !== undefined;
      },
    ),
    cue(
      ["switched from state"],
      `\\(${JOB_ID}\\) switched from state (\\w+) to (\\w+)`,
      ([id = "", from, to = ""], at) => {
        const { job } = this.#named(id);
        const end = END_STATES[to];
        if (from === "CREATED" && to === "RUNNING") job.started ??= at;
        if (to === "CANCELLING") job.stopRequested ??= at;
        if (to === "RESTARTING")
          Object.assign(job, { restarts: job.restarts + 1, lastRestart: at, stopRequested: null });
        if (end) Object.assign(job, { state: end, ended: at });
      },
    ),
    cue(
      ["terminal state"],
      `Job ${JOB_ID} (?:has )?reached (?:globally )?terminal state (\\w+)`,
      ([id = "", state = ""], at) => {
        const { job } = this.#named(id);
        Object.assign(job, { state: END_STATES[state] ?? job.state, ended: job.ended ?? at });
      },
    ),
    cue(["Triggering stop-with-savepoint"], `for job ${JOB_ID}`, ([id = ""], at) => {
      this.#named(id).job.stopRequested = at;
    }),
    cue(["(attempt #"], "Deploying (.*) \\(\\d+/\\d+\\) \\(attempt", ([task = ""], at) => {
      for (const { operator, table } of hudiOperatorsIn(task)) {
        const record = this.#newest();
        if (!record.operators.has(operator)) record.operators.set(operator, this.#origin(at));
        if (table) record.addTable(table);
      }
    }),
  ];

  readonly #checkpointCues: Cue[] = [
    cue(
      ["Triggering checkpoint"],
      `Triggering checkpoint (\\d+) (.*)for job ${JOB_ID}`,
      ([number, type = "", id = ""], at) => {
        const record = this.#named(id);
        record.checkpoint(Number(number), at).isSavepoint = /savepoint/i.test(type);
        record.job.refusedTriggers = null;
      },
    ),
    cue(
      ["Completed checkpoint"],
      `Completed checkpoint (\\d+) for job ${JOB_ID}(?:.*?(?:Duration=| in )(\\d+) ms)?`,
      ([number, id = "", ms], at) => {
        const checkpoint = this.#named(id).checkpoint(Number(number), at);
        Object.assign(checkpoint, { status: "completed", durationMs: ms ? Number(ms) : null });
      },
    ),
    this.#failureCue("expired", "expired before completing", `Checkpoint (\\d+) of job ${JOB_ID} expired`),
    this.#failureCue("declined", "Decline checkpoint", `Decline checkpoint (\\d+) by task \\S+ of job ${JOB_ID}`),
    this.#failureCue(
      "failed",
      "Failed to trigger",
      `Failed to trigger (?:or complete )?checkpoint (\\d+) for job ${JOB_ID}`,
    ),
    cue(
      ["Failed to trigger", "Aborting checkpoint."],
      `Failed to trigger checkpoint for job ${JOB_ID} (?:since|because) (.*)|(Checkpoint triggering task .*) of job ${JOB_ID} (is not .*)`,
      ([id, reason, task, olderId, olderReason], at) => {
        const { job } = this.#named(id ?? olderId ?? UNNAMED);
        const text = truncate((reason ?? `${task} ${olderReason}`).trim(), LONGEST_REASON);
        if (!job.stopRequested) job.refusedTriggers = { ...at, text, count: (job.refusedTriggers?.count ?? 0) + 1 };
      },
    ),
  ];

  /** Hudi's coordinator names no job. Its lines belong to the job that writes their table, or that opened their instant. */
  readonly #coordinatorCues: Cue[] = [
    cue(
      ["Create instant ["],
      "Create instant \\[(\\d+)\\] for table \\[(.*?)\\] with type \\[(\\w+)\\]",
      ([instant = "", table = "", type = ""], at) => {
        const record = this.#newest(({ job }) => job.ended === null && job.tables.includes(table));
        record.addTable(table);
        record.tableType ??= { key: "table.type", value: type, origin: this.#origin(at) };
        record.write(instant, at).table = table;
      },
    ),
    cue(["Commit instant ["], "Commit instant \\[(\\d+)\\] success", ([instant = ""], at) =>
      this.#newest((record) => record.findWrite(instant) !== undefined).commit(instant, at),
    ),
    cue(["Recommit instant"], "Recommit instant (\\d+)", ([instant = ""], at) => {
      const record = this.#newest((one) => one.job.ended === null && one.findWrite(instant) !== undefined);
      record.write(instant, at).recommitLine = at.line;
    }),
    cue(["[handle end input"], "end input event for instant (\\d+)\\] success", ([instant = ""]) => {
      const write = this.#newest((record) => record.findWrite(instant) !== undefined).findWrite(instant);
      if (write) write.checkpointId = null;
    }),
  ];

  readonly cues: Cue[] = [...this.#jobCues, ...this.#checkpointCues, ...this.#coordinatorCues];

  /** The jobs in the order in which they started. It is empty for any log that is not a JobManager's. */
  finish(): FlinkJob[] {
    return [...this.#jobs.values()].map((record) => record.finish([...this.#clusterSettings.values()]));
  }

  /** A checkpoint that is abandoned because the job is being stopped has not failed. The first word on a failure is kept. */
  #failureCue(status: "expired" | "declined" | "failed", word: string, expression: string): Cue {
    return cue([word], expression, ([number, id = ""], at) => {
      const record = this.#named(id);
      const checkpoint = record.checkpoint(Number(number), at);
      if (checkpoint.status === "pending" && !record.job.stopRequested) checkpoint.status = status;
    });
  }

  #named(id: string): JobRecord {
    const known = this.#jobs.get(id);
    if (known) return known;
    const record = this.#jobs.get(UNNAMED) ?? new JobRecord();
    this.#jobs.delete(UNNAMED);
    this.#jobs.set(id, record);
    if (this.#jobs.size > MOST_JOBS) {
      const ids = [...this.#jobs.keys()];
      this.#jobs.delete(ids.find((one) => this.#jobs.get(one)?.job.ended) ?? ids[0] ?? UNNAMED);
    }
    return record;
  }

  /** The newest job that passes the test, or else the newest of all. */
  #newest(test: (record: JobRecord) => boolean = () => true): JobRecord {
    const records = [...this.#jobs.values()];
    return records.findLast(test) ?? records.at(-1) ?? this.#named(UNNAMED);
  }

  #origin({ line }: LoggedMoment): string {
    return `${this.source} line ${line}`;
  }
}
