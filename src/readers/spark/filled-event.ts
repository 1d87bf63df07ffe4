import { groupBy } from "../../core/collections.js";
import type { Fields } from "../../core/json.js";
import type { EventShape, Hole, ValueSlot } from "./scan/digest.js";
import { COLUMN_PATHS, holderOf, kept, newRow, type TaskEvent, taskEventOf } from "./task-row.js";

/** A hole, and where its value is in a record. */
interface Slot extends Hole {
  offset: number;
}

/** A shape's event, with the values of the last line that had the shape. */
export class FilledEvent {
  readonly event: Fields;
  /** A task's numbers are only in its row: a store by key costs more than a match, so `event` keeps the first line's. */
  readonly task: TaskEvent | null;
  /** How many values a record has. */
  readonly length: number;
  /** For each column that is a hole: the column, and its offset. */
  readonly #columns: Int32Array;
  /** The others that are in no list. */
  readonly #slots: Slot[];
  #numbers: Float64Array = new Float64Array();
  #strings: string[] = [];
  #start = 0;

  constructor({ event, holes }: EventShape) {
    this.event = event;
    this.task = taskEventOf(event, newRow());
    this.length = holes.length;
    const columns: number[] = [];
    const slots: Slot[] = [];
    holes.forEach(({ holder, key, isString, list }, offset) => {
      const column = this.task && !isString ? columnOf(event, { holder, key }) : -1;
      if (column >= 0) columns.push(column, offset);
      else if (!this.task || isString || list) slots.push({ holder, key, isString, list, offset });
    });
    this.#columns = Int32Array.from(columns);
    const byList = groupBy(slots, (slot) => slot.list);
    this.#slots = byList.get(null) ?? [];
    for (const [list, inside] of byList) if (list) this.#fillOnUse(list, inside);
  }

  /** Takes the values of the record at `start`. */
  fill(numbers: Float64Array, strings: string[], start: number): void {
    this.#numbers = numbers;
    this.#strings = strings;
    this.#start = start;
    this.#store(this.#slots);
    if (!this.task) return;
    const { row } = this.task;
    const columns = this.#columns;
    for (let at = 0; at < columns.length; at += 2) {
      row[columns[at] as number] = numbers[start + (columns[at + 1] as number)] as number;
    }
  }

  /** Most holes are in lists of stages and RDDs that each event repeats and few are asked for. */
  #fillOnUse({ holder, key }: ValueSlot, slots: Slot[]): void {
    const list = holder[key];
    const get = (): unknown => {
      this.#store(slots);
      return list;
    };
    Object.defineProperty(holder, key, { get });
  }

  #store(slots: Slot[]): void {
    for (let at = 0; at < slots.length; at++) {
      const { holder, key, isString, offset } = slots[at] as Slot;
      const value = kept(this.#numbers, this.#start + offset);
      holder[key] = isString ? this.#strings[value] : value;
    }
  }
}

const columnOf = (event: Fields, { holder, key }: ValueSlot): number =>
  COLUMN_PATHS.findIndex((path) => path.at(-1) === key && holderOf(event, path) === holder);
