import type { EpochMs, Millis } from "../../core/units.js";
import { Reservoir } from "./reservoir.js";

const MOST_PARTS = 64;
const SHORTEST_PART: Millis = 5;
const ONE_SLOT: readonly number[] = [1];

/** Collects when the tasks of a stage held their slots. */
export class Spans {
  taskTime: Millis = 0;
  start: EpochMs = Infinity;
  end: EpochMs = -Infinity;
  readonly #sample: Reservoir;

  constructor(limit?: number) {
    this.#sample = new Reservoir(2, limit);
  }

  get count(): number {
    return this.#sample.seen;
  }

  clear(): void {
    this.taskTime = 0;
    this.start = Infinity;
    this.end = -Infinity;
    this.#sample.clear();
  }

  /** A task's launch time is at `from`, and its duration is the next number. */
  add(numbers: Float64Array, from: number): void {
    const launched = numbers[from] as number;
    const duration = numbers[from + 1] as number;
    this.#sample.add(numbers, from);
    this.start = Math.min(this.start, launched);
    this.end = Math.max(this.end, launched + duration);
    this.taskTime += duration;
  }

  /** Two numbers for each task that is kept: how long after `start` it was launched, and its duration. */
  sinceStart(): number[] {
    const { cells, rows } = this.#sample;
    const spans: number[] = [];
    for (let at = 0; at < 2 * rows; at += 2) {
      spans.push(Math.round((cells[at] as number) - this.start), Math.round(cells[at + 1] as number));
    }
    return spans;
  }

  slots(): readonly number[] {
    return slotsHeld(this.sinceStart(), this.end - this.start, this.taskTime);
  }
}

/**
 * The mean number of running tasks in each of equal parts of their interval. `spans` are as `sinceStart` gives them. If
 * they are a sample, the result is scaled to the time of all tasks. A single task needs no span.
 */
export function slotsHeld(spans: readonly number[], length: Millis, taskTime: Millis): readonly number[] {
  const tasks = spans.length / 2;
  if (tasks <= 1 || length === 0) return ONE_SLOT;
  // The true curve steps up and down once for each task. Four parts for each task follow it closely.
  const parts = Math.min(MOST_PARTS, 4 * tasks, Math.ceil(length / SHORTEST_PART));
  const width = length / parts;
  const slots = new Array<number>(parts).fill(0);
  let sampledTime = 0;
  for (let at = 0; at < spans.length; at += 2) {
    const duration = spans[at + 1] as number;
    const from = (spans[at] as number) / width;
    const to = Math.min(from + duration / width, parts);
    sampledTime += duration;
    for (let part = Math.floor(from); part < to; part++) {
      slots[part] = (slots[part] as number) + Math.min(to, part + 1) - Math.max(from, part);
    }
  }
  const scale = sampledTime > 0 ? taskTime / sampledTime : 1;
  return scale === 1 ? slots : slots.map((mean) => mean * scale);
}
