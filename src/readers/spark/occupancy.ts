import type { EpochMs, Millis } from "../../core/units.js";
import type { Occupancy } from "./model.js";
import { Reservoir } from "./reservoir.js";
import { COLUMN, cell, SPAN, type TaskRow } from "./task-row.js";

const MOST_PARTS = 64;
const SHORTEST_PART: Millis = 5;
const ONE_SLOT: readonly number[] = [1];

/** Collects when the tasks of a stage held their slots. */
export class Spans {
  taskTime: Millis = 0;
  readonly #sample: Reservoir;
  #start: EpochMs = Infinity;
  #end: EpochMs = -Infinity;

  constructor(limit?: number) {
    this.#sample = new Reservoir(SPAN, limit);
  }

  add(row: TaskRow): void {
    const launched = cell(row, COLUMN.launched);
    const duration = cell(row, COLUMN.duration);
    this.#sample.add(row);
    this.#start = Math.min(this.#start, launched);
    this.#end = Math.max(this.#end, launched + duration);
    this.taskTime += duration;
  }

  occupancy(): Occupancy | null {
    const [start, end, tasks] = [this.#start, this.#end, this.#sample.rows];
    if (tasks === 0) return null;
    if (tasks === 1 || start === end) return { start, end, slots: ONE_SLOT };
    // The true curve steps up and down once for each task. Four parts for each task follow it closely.
    const parts = Math.min(MOST_PARTS, 4 * tasks, Math.ceil((end - start) / SHORTEST_PART));
    return { start, end, slots: this.#meanRunning(parts) };
  }

  /** Spreads the tasks over equal parts of their interval, scaled so that a sample has the area of all tasks. */
  #meanRunning(parts: number): number[] {
    const sample = this.#sample;
    const width = (this.#end - this.#start) / parts;
    const slots = new Array<number>(parts).fill(0);
    let sampledTime = 0;
    for (let row = 0, rows = sample.rows; row < rows; row++) {
      const duration = sample.at(row, COLUMN.duration);
      const from = (sample.at(row, COLUMN.launched) - this.#start) / width;
      const to = Math.min(from + duration / width, parts);
      sampledTime += duration;
      for (let part = Math.floor(from); part < to; part++) {
        slots[part] = (slots[part] as number) + Math.min(to, part + 1) - Math.max(from, part);
      }
    }
    const scale = sampledTime > 0 ? this.taskTime / sampledTime : 1;
    return scale === 1 ? slots : slots.map((mean) => mean * scale);
  }
}
