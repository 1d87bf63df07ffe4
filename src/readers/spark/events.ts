import type { RunCollector } from "./collector.js";
import { parseEvent } from "./event-fields.js";
import { FilledEvent } from "./filled-event.js";
import { type Digest, type EventShape, NEW_SHAPE, UNKNOWN_LINE } from "./scan/digest.js";
import { newRow, taskEventOf } from "./task-row.js";

/** Turns digests into events for a collector, and counts the lines that are none. */
export class EventReader {
  lines = 0;
  events = 0;
  readonly damaged = new Skipped();
  readonly overlong = new Skipped();
  /** By the id of their shape. */
  readonly #filled: FilledEvent[] = [];
  readonly #row = newRow();

  constructor(private readonly collector: RunCollector) {}

  take({ numbers, strings, shapes }: Digest): void {
    let at = this.#takeKnown(numbers, strings, 0);
    while (at < numbers.length) {
      const value = numbers[at + 1] as number;
      if (numbers[at] === UNKNOWN_LINE) this.#parse(strings[value] as string);
      else if (numbers[at] === NEW_SHAPE) this.#addShape(shapes[value] as EventShape);
      else this.overlong.add(++this.lines);
      at = this.#takeKnown(numbers, strings, at + 2);
    }
  }

  /** Takes lines that had a shape, and returns where the next other record starts. */
  #takeKnown(numbers: Float64Array, strings: string[], start: number): number {
    let at = start;
    while (at < numbers.length && (numbers[at] as number) >= 0) {
      const filled = this.#filled[numbers[at] as number] as FilledEvent;
      filled.fill(numbers, strings, at + 1);
      at += 1 + filled.length;
      this.events++;
      this.collector.accept(filled.event, filled.task, ++this.lines);
    }
    return at;
  }

  #addShape(shape: EventShape): void {
    this.#filled[shape.id] = new FilledEvent(shape);
  }

  #parse(text: string): void {
    this.lines++;
    const event = parseEvent(text);
    if (event) {
      this.events++;
      this.collector.accept(event, taskEventOf(event, this.#row), this.lines);
    } else if (!this.#isDecoration(text)) this.damaged.add(this.lines);
  }

  /** A blank line, a code fence, or a title above the first event. */
  #isDecoration(text: string): boolean {
    return text === "" || text.startsWith("```") || (this.events === 0 && !/^\{|\}$/.test(text));
  }
}

/** Lines that were left out. */
export class Skipped {
  count = 0;
  first = 0;

  add(line: number): void {
    if (this.count++ === 0) this.first = line;
  }
}
