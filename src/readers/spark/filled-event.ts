import { groupBy } from "../../core/collections.js";
import type { Fields } from "../../core/json.js";
import type { EventShape, Hole, ValueSlot } from "./scan/digest.js";
import { COLUMN_PATHS, holderOf, kept, newRow, readTaskEvent, type TaskEvent } from "./task-row.js";

/** A hole, and where its value is in a record. */
interface Slot extends Hole {
  offset: number;
}

/** A shape's event, with the values of the last line that had the shape. */
export class FilledEvent {
  readonly event: Fields;
  /** Set for the start or end of a task. Its numbers go only into the row, which is far quicker than storing them by key. */
  readonly task: TaskEvent | null;
  /** How many values a record has. */
  readonly length: number;
  /** Pairs of numbers: a column of the task's row, and the offset of its value in a record. */
  readonly #columns: Int32Array;
  /** The other holes that are outside any list. */
  readonly #slots: Slot[];
  #numbers: Float64Array = new Float64Array();
  #strings: string[] = [];
  #start = 0;

  constructor({ event, holes }: EventShape) {
    this.event = event;
    this.task = readTaskEvent(event, newRow());
    this.length = holes.length;
    const columns: number[] = [];
    const slots: Slot[] = [];
    holes.forEach((hole, offset) => {
      if (!hole) return;
      const { holder, key, isString, list } = hole;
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

  /** Fills a list's holes only when the list is read. Most holes are in lists of stages and RDDs, which seldom are. */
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
