import type { Fields } from "../../core/json.js";
import { writeRecord } from "./record-layout.js";
import { RecordWriter } from "./record-writer.js";
import type { SharedValues } from "./shared-values.js";

/** The record of one event, as `record-layout.ts` lays it out. The reader moves one such object from event to event. */
export class EventRecord {
  numbers: Float64Array = new Float64Array();
  /** Where the record starts in `numbers`. */
  start = 0;
  line = 0;
  /** The parsed event, if the record was not read by its shape. It is there whenever `needsWholeEvent` was set. */
  event: Fields | null = null;
  /** The strings of the record's digest. */
  strings: readonly string[] = [];
  /** Each scanner numbers its texts for itself. This gives the id in `SharedValues` for each of those numbers. */
  textIds: readonly number[] | null = null;

  /** Takes the values of a parsed event, and returns whether its kind of event has a record. */
  fill(event: Fields, line: number, shared: SharedValues): boolean {
    const writer = new RecordWriter((text) => shared.idOf(text));
    if (!writeRecord(event, writer)) return false;
    if (this.numbers.length < writer.values.length) this.numbers = new Float64Array(2 * writer.values.length);
    this.numbers.set(writer.values);
    this.event = event;
    this.line = line;
    return true;
  }

  number(column: number): number {
    return this.numbers[this.start + column] as number;
  }

  /** As `number`, for a value that goes into an object or indexes a list. Rounding gives V8 a small integer. */
  integer(column: number): number {
    return Math.round(this.numbers[this.start + column] as number);
  }

  textId(column: number): number {
    const id = (this.numbers[this.start + column] as number) | 0;
    return this.textIds === null ? id : (this.textIds[id] as number);
  }
}
