import { LazyList, type List } from "../../core/lazy-list.js";
import { columnNumbers } from "../../core/number-table.js";
import type { EpochMs } from "../../core/units.js";
import type { Job } from "./model.js";
import { StoredWork, WORK_COLUMNS, type WorkDraft, WorkStore } from "./scheduled-work.js";
import type { SharedValues } from "./shared-values.js";

export interface JobDraft extends WorkDraft, Pick<Job, "start" | "end" | "stageIds"> {
  /** The id of the text that says why the job failed. */
  failure: number;
}

const COLUMNS = [...WORK_COLUMNS, "start", "end", "failure"] as const;
const COLUMN = columnNumbers(COLUMNS);

export class StoredJobs extends WorkStore {
  constructor(texts: SharedValues["texts"]) {
    super(texts, COLUMNS.length);
  }

  add(job: JobDraft): void {
    this.values[COLUMN.start] = job.start ?? Number.NaN;
    this.values[COLUMN.end] = job.end ?? Number.NaN;
    this.values[COLUMN.failure] = job.failure;
    this.write(job, job.stageIds);
  }

  all(): List<Job> {
    return new LazyList((row) => new StoredJob(this, row), this.table.length);
  }
}

class StoredJob extends StoredWork<StoredJobs> implements Job {
  get start(): EpochMs | null {
    return this.time(COLUMN.start);
  }

  get end(): EpochMs | null {
    return this.time(COLUMN.end);
  }

  get failure(): string | null {
    return this.text(COLUMN.failure);
  }

  get stageIds(): readonly number[] {
    return this.listedStages();
  }
}
