import { quantile } from "../../core/collections.js";
import { lazy } from "../../core/data.js";
import type { Quantiles, Spread } from "./model.js";
import { type Columns, cell, type TaskRow } from "./task-row.js";

/** Twice what the History Server keeps of a stage by default. At 6 numbers a task it takes 10 MB. */
const EXACT_TASKS = 200_000;
/** The modulus and multiplier of Lehmer's generator, as in C++'s `minstd_rand`. */
const [MODULUS, MULTIPLIER] = [2_147_483_647, 48_271];

/** Allocating a typed array for each stage would cost more than sorting it. */
const sortingRoom = lazy(() => new Float64Array(EXACT_TASKS));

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
    const sorted = this.#sorted(column);
    const at = (q: number): number => Math.round(quantile(sorted, q) ?? 0);
    return { min, p25: at(0.25), median: at(0.5), p75: at(0.75), p95: at(0.95), max };
  }

  spread(column: number): Spread {
    const { min, max } = this.#extremes?.[column - this.#from] ?? this.#extremesOf(column);
    if (min === max) return max === 0 ? ZEROS : { median: max, max };
    return { median: Math.round(quantile(this.#sorted(column), 0.5) ?? 0), max };
  }

  /** Valid until the next call. */
  #sorted(column: number): Float64Array {
    const values = sortingRoom().subarray(0, this.rows);
    for (let row = 0; row < values.length; row++) values[row] = this.at(row, column);
    return values.sort();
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
