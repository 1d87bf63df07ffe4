import { IdMap } from "../../core/id-map.js";
import type { List } from "../../core/lazy-list.js";
import type { Job } from "../../readers/spark/model.js";

/** The job has the same description as the one before it in its scheduler pool. */
export const REPEATS_DESCRIPTION = 1;
/** The stack of one of its stages is in a Hudi write or service. */
export const IN_WRITER = 2;

/** The jobs of a run by their id, each with the marks above. */
export class JobIndex {
  readonly #rows = new IdMap<number>();
  readonly #marks: Uint8Array;
  readonly #resultStages: Int32Array;

  constructor(private readonly jobs: List<Job>) {
    this.#marks = new Uint8Array(jobs.length);
    this.#resultStages = new Int32Array(jobs.length);
    const latest = new Map<string | null, string | null>();
    for (let row = 0; row < jobs.length; row++) {
      const { id, pool, description, stageIds } = jobs.at(row) as Job;
      this.#rows.set(id, row);
      this.#resultStages[row] = stageIds[stageIds.length - 1] ?? -1;
      if (latest.get(pool) === description) this.#marks[row] = REPEATS_DESCRIPTION;
      else latest.set(pool, description);
    }
  }

  get(id: number | null): Job | undefined {
    const row = this.#rows.get(id);
    return row === undefined ? undefined : this.jobs.at(row);
  }

  /** The id of the job's last stage, which gives its result. */
  resultStageOf(id: number | null): number | undefined {
    const row = this.#rows.get(id);
    return row === undefined ? undefined : this.#resultStages[row];
  }

  mark(id: number | null, mark: number): void {
    const row = this.#rows.get(id);
    if (row !== undefined) (this.#marks[row] as number) |= mark;
  }

  has(id: number | null, mark: number): boolean {
    const row = this.#rows.get(id);
    return row !== undefined && ((this.#marks[row] as number) & mark) !== 0;
  }
}
