import quickselect from "quickselect";
import type { Quantiles, Spread } from "./model.js";
import { type Columns, cell, type TaskRow } from "./task-row.js";

/** Twice what the History Server keeps of a stage by default. At 6 numbers a task it takes 10 MB. */
const EXACT_TASKS = 200_000;
/** The modulus and multiplier of Lehmer's generator, as in C++'s `minstd_rand`. */
const [MODULUS, MULTIPLIER] = [2_147_483_647, 48_271];

const ZEROS: Quantiles = Object.freeze({ min: 0, p25: 0, median: 0, p75: 0, p95: 0, max: 0 });

/** Keeps some columns of a stage's tasks. Past a limit it keeps a uniform sample of the rows, and the true extremes. */
export class Reservoir {
  readonly #cells: number[] = [];
  readonly #from: number;
  readonly #width: number;
  #seen = 0;
  #extremes: { min: number; max: number }[] | null = null;
  #seed = 1;

  constructor(
    { from, to }: Columns,
    private readonly limit = EXACT_TASKS,
  ) {
    this.#from = from;
    this.#width = to - from;
  }

  get rows(): number {
    return Math.min(this.#seen, this.limit);
  }

  add(row: TaskRow): void {
    if (this.#seen++ >= this.limit) this.#replace(row);
    else for (let at = this.#from, to = at + this.#width; at < to; at++) this.#cells.push(row[at] as number);
  }

  at(row: number, column: number): number {
    return this.#cells[row * this.#width + column - this.#from] as number;
  }

  quantiles(column: number): Quantiles {
    const { min, max } = this.#extremes?.[column - this.#from] ?? this.#extremesOf(column);
    if (min === max) return max === 0 ? ZEROS : { min, p25: min, median: min, p75: min, p95: min, max };
    const values = this.#column(column);
    // The History Server's rule is the value at `floor(q * n)`, with no interpolation. Each selection narrows the next.
    const rank = (q: number): number => Math.floor(q * values.length);
    const last = values.length - 1;
    const median = valueOfRank(values, rank(0.5), 0, last);
    const p25 = valueOfRank(values, rank(0.25), 0, rank(0.5));
    const p75 = valueOfRank(values, rank(0.75), rank(0.5), last);
    return { min, p25, median, p75, p95: valueOfRank(values, rank(0.95), rank(0.75), last), max };
  }

  spread(column: number): Spread {
    const { min, max } = this.#extremes?.[column - this.#from] ?? this.#extremesOf(column);
    if (min === max) return max === 0 ? ZEROS : { median: max, max };
    return { median: valueOfRank(this.#column(column), this.rows >> 1, 0, this.rows - 1), max };
  }

  #column(column: number): number[] {
    const values = new Array<number>(this.rows);
    for (let row = 0; row < values.length; row++) values[row] = this.at(row, column);
    return values;
  }

  #extremesOf(column: number): { min: number; max: number } {
    const cells = this.#cells;
    let min = Infinity;
    let max = -Infinity;
    for (let at = column - this.#from; at < cells.length; at += this.#width) {
      const value = cells[at] as number;
      if (value < min) min = value;
      if (value > max) max = value;
    }
    return { min: Math.round(min), max: Math.round(max) };
  }

  /** Vitter's algorithm R. Its random numbers are a fixed sequence, so that every reading gives the same report. */
  #replace(row: TaskRow): void {
    this.#extremes ??= Array.from({ length: this.#width }, (_, at) => this.#extremesOf(this.#from + at));
    this.#seed = (this.#seed * MULTIPLIER) % MODULUS;
    const place = Math.floor((this.#seed / MODULUS) * this.#seen);
    this.#extremes.forEach((extremes, at) => {
      const value = cell(row, this.#from + at);
      extremes.min = Math.min(extremes.min, value);
      extremes.max = Math.max(extremes.max, value);
      if (place < this.limit) this.#cells[place * this.#width + at] = value;
    });
  }
}

/** The value that a sort would put at `rank`, which is known to lie between `first` and `last`. It reorders that part. */
function valueOfRank(values: number[], rank: number, first: number, last: number): number {
  quickselect(values, rank, first, last);
  return Math.round(values[rank] as number);
}
