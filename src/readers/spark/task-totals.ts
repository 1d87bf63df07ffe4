import { Spans } from "./occupancy.js";
import type { EventRecord } from "./record.js";
import { OUTCOME, TASK } from "./record-layout.js";
import { Reservoir } from "./reservoir.js";
import { COLUMN } from "./stage-row.js";

/** The columns of a task's record that are added up, and those that have quantiles, are next to one another. */
const FIRST_SUMMED = TASK.diskBytesSpilled;
const SUMMED = TASK.peakExecutionMemory + 1 - FIRST_SUMMED;
const WITH_QUANTILES = TASK.shuffleReadBytes + 1 - TASK.duration;

/** The History Server's rule for a quantile is the value at `floor(q * n)`, with no interpolation. */
const QUANTILES_OF_DURATION = [0, 0.25, 0.5, 0.75, 0.95];
const MEDIAN = [0.5];

/** Adds up the tasks of a stage. One of these serves stage after stage, so that its arrays are made only once. */
export class TaskTotals {
  readonly spans = new Spans();
  complete = 0;
  failed = 0;
  killed = 0;
  readonly #sums = new Float64Array(SUMMED);
  readonly #successes = new Reservoir(WITH_QUANTILES);
  #peakMemory = 0;
  #mostRecords = 0;
  /** The start of the record of the slowest task that succeeded, with the shared id of its executor. */
  readonly #slowest = new Float64Array(TASK.inputRecords + 1);

  clear(): void {
    this.complete = this.failed = this.killed = this.#peakMemory = this.#mostRecords = 0;
    this.#sums.fill(0);
    this.spans.clear();
    this.#successes.clear();
  }

  /** Also fills in the blank columns of the record. */
  add(task: EventRecord, outcome: number): void {
    const { numbers, start } = task;
    numbers[start + TASK.duration] = Math.max(
      0,
      (numbers[start + TASK.finished] as number) - (numbers[start + TASK.launched] as number),
    );
    numbers[start + TASK.shuffleReadBytes] =
      (numbers[start + TASK.remoteBytesRead] as number) + (numbers[start + TASK.localBytesRead] as number);
    // A resubmitted task ends a second time, and its metrics and time were counted at its first end.
    if (outcome !== OUTCOME.resubmitted) {
      const sums = this.#sums;
      for (let at = 0; at < SUMMED; at++)
        sums[at] = (sums[at] as number) + (numbers[start + FIRST_SUMMED + at] as number);
      if ((numbers[start + TASK.launched] as number) > 0) this.spans.add(numbers, start + TASK.launched);
    }
    if (outcome === OUTCOME.succeeded) this.#succeeded(task);
    else if (outcome === OUTCOME.killed) this.killed++;
    else this.failed++;
  }

  #succeeded(task: EventRecord): void {
    const { numbers, start } = task;
    const slowest = this.#slowest;
    this.#successes.add(numbers, start + TASK.duration);
    this.#peakMemory = Math.max(this.#peakMemory, numbers[start + TASK.peakExecutionMemory] as number);
    this.#mostRecords = Math.max(this.#mostRecords, numbers[start + TASK.shuffleReadRecords] as number);
    if (this.complete++ > 0 && (numbers[start + TASK.duration] as number) <= (slowest[TASK.duration] as number)) return;
    copy(numbers, start + TASK.id, start + slowest.length, slowest, TASK.id);
    slowest[TASK.executor] = task.textId(TASK.executor);
  }

  /** Writes its columns of a stage's row. */
  fillIn(row: Float64Array): void {
    const { spans } = this;
    const slowest = this.#slowest;
    row[COLUMN.launched] = spans.count > 0 ? spans.start : Number.NaN;
    row[COLUMN.lastTaskEnd] = spans.count > 0 ? spans.end : Number.NaN;
    row[COLUMN.taskTimeMs] = spans.taskTime;
    row[COLUMN.numCompleteTasks] = this.complete;
    row[COLUMN.numFailedTasks] = this.failed;
    row[COLUMN.numKilledTasks] = this.killed;
    row[COLUMN.peakTaskMemory] = this.#peakMemory;
    row[COLUMN.mostRecords] = this.#mostRecords;
    copy(this.#sums, 0, SUMMED, row, COLUMN.diskBytesSpilled);
    // The other columns are read only if a task succeeded.
    if (this.complete === 0) return;
    this.#fillInQuantiles(row);
    copy(slowest, TASK.id, TASK.executor + 1, row, COLUMN.taskId);
    row[COLUMN.taskLaunched] = (slowest[TASK.launched] as number) - (spans.count > 0 ? spans.start : 0);
    row[COLUMN.taskInputRecords] = slowest[TASK.inputRecords] as number;
    row[COLUMN.taskShuffledRecords] = slowest[TASK.shuffleReadRecords] as number;
  }

  #fillInQuantiles(row: Float64Array): void {
    const { rows } = this.#successes;
    let column = COLUMN.min;
    for (let measure = 0; measure < WITH_QUANTILES; measure++) {
      const values = this.#successes.sorted(measure);
      const quantiles = measure === 0 ? QUANTILES_OF_DURATION : MEDIAN;
      for (let at = 0; at < quantiles.length; at++) {
        row[column++] = values[Math.floor((quantiles[at] as number) * rows)] as number;
      }
      row[column++] = values[rows - 1] as number;
    }
  }
}

/** For a few numbers, this is quicker than `set` with a `subarray`. */
function copy(source: Float64Array, from: number, to: number, target: Float64Array, place: number): void {
  for (let at = from; at < to; at++) target[place + at - from] = source[at] as number;
}
