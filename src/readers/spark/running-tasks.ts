import type { TaskIdentity } from "./model.js";
import type { EventRecord } from "./record.js";
import { TASK } from "./record-layout.js";
import type { SharedValues } from "./shared-values.js";

const SLOTS_PER_TASK = 8;
/** A slot holds the record of a task's start, from its id on. */
const WIDTH = TASK.launched + 1 - TASK.id;

/**
 * The tasks of a stage that have started and not ended. Nearly all do end, so they get no object. Spark numbers tasks
 * in the order in which it starts them, and a task waits in the slot that the last bits of its id give.
 */
export class RunningTasks {
  size = 0;
  /** A free slot has `NaN` for its id. */
  #cells = new Float64Array(SLOTS_PER_TASK * WIDTH).fill(Number.NaN);
  #slots = SLOTS_PER_TASK;
  /** The tasks that were still running when a later one needed their slot. */
  readonly #displaced = new Map<number, TaskIdentity>();

  constructor(private readonly shared: SharedValues) {}

  add(task: EventRecord): void {
    const id = task.number(TASK.id);
    this.delete(id);
    if (SLOTS_PER_TASK * ++this.size > this.#slots) this.#grow();
    const start = (id & (this.#slots - 1)) * WIDTH;
    const cells = this.#cells;
    this.#vacate(start);
    for (let at = 0; at < WIDTH; at++) cells[start + at] = task.numbers[task.start + TASK.id + at] as number;
    cells[start + TASK.executor - TASK.id] = task.textId(TASK.executor);
  }

  delete(id: number): void {
    const start = (id & (this.#slots - 1)) * WIDTH;
    if (this.#cells[start] === id) {
      this.#cells[start] = Number.NaN;
      this.size--;
    } else if (this.#displaced.size > 0 && this.#displaced.delete(id)) this.size--;
  }

  /** Removes all of them, and returns them, oldest first. */
  takeAll(): TaskIdentity[] {
    this.#displaceAll();
    const tasks = [...this.#displaced.values()];
    this.#displaced.clear();
    this.size = 0;
    return tasks.sort((a, b) => a.launched - b.launched || a.id - b.id);
  }

  #grow(): void {
    this.#displaceAll();
    this.#slots *= 2;
    this.#cells = new Float64Array(this.#slots * WIDTH).fill(Number.NaN);
  }

  #displaceAll(): void {
    for (let start = 0; start < this.#cells.length; start += WIDTH) this.#vacate(start);
  }

  #vacate(start: number): void {
    if (!Number.isNaN(this.#cells[start])) this.#displace(start);
  }

  #displace(start: number): void {
    const numberAt = (column: number): number => this.#cells[start + column - TASK.id] as number;
    this.#displaced.set(numberAt(TASK.id), taskIdentity(numberAt, this.shared.texts[numberAt(TASK.executor)]));
    this.#cells[start] = Number.NaN;
  }
}

export function taskIdentity(
  numberAt: (column: number) => number,
  executorId: string | null | undefined,
): TaskIdentity {
  const partitionId = numberAt(TASK.partitionId);
  return {
    id: numberAt(TASK.id),
    index: numberAt(TASK.index),
    attempt: numberAt(TASK.attempt),
    partitionId: partitionId < 0 ? null : partitionId,
    executorId: executorId ?? "",
    launched: numberAt(TASK.launched),
  };
}
