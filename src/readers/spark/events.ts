import type { Bytes } from "../../core/units.js";
import type { File } from "../../io/entry.js";
import type { RunCollector } from "./collector.js";
import { parseEvent } from "./event-fields.js";
import { FilledEvent } from "./filled-event.js";
import { LineSplitter } from "./lines.js";
import { type Digest, type EventShape, NEW_SHAPE, UNKNOWN_LINE } from "./scan/digest.js";
import type { DigestSink } from "./scan/log.js";
import { newRow, readTaskEvent } from "./task-row.js";

/** Turns digests back into events for a collector, and keeps count of the lines that are not events. */
export class EventReader implements DigestSink {
  bytes: Bytes = 0;
  lines = 0;
  events = 0;
  readonly damaged = new SkippedLines();
  readonly overlong = new SkippedLines();
  /** The files that stop too early, each with the first line that is not whole. */
  readonly cuts: { file: File; line: number }[] = [];
  /** For each scanner, its shapes by id. */
  readonly #shapes: FilledEvent[][] = [];
  readonly #row = newRow();
  /** Joins the fragments of a line. */
  readonly #fragments = new LineSplitter({
    take: (line) => this.#parse(line.toString().trim()),
    tooLong: () => this.overlong.add(++this.lines),
  });

  constructor(private readonly collector: RunCollector) {}

  take({ numbers, strings, shapes, bytes }: Digest, scanner: number): void {
    this.bytes += bytes;
    this.#shapes[scanner] ??= [];
    const known = this.#shapes[scanner];
    let at = this.#takeShaped(known, numbers, strings, 0);
    while (at < numbers.length) {
      const index = numbers[at + 1] as number;
      if (numbers[at] === UNKNOWN_LINE) this.#parse(strings[index] as string);
      else if (numbers[at] === NEW_SHAPE) this.#addShape(known, shapes[index] as EventShape);
      else this.#fragments.push(Buffer.from(strings[index] as string, "latin1"));
      at = this.#takeShaped(known, numbers, strings, at + 2);
    }
  }

  skip({ shapes }: Digest, scanner: number): void {
    this.#shapes[scanner] ??= [];
    for (const shape of shapes) this.#addShape(this.#shapes[scanner], shape);
  }

  endFile(file: File, isStreamCut: boolean): void {
    const damagedBefore = this.damaged.count;
    this.#fragments.flush();
    // A last line that has no newline and does not parse was cut, not damaged.
    const isLineCut = this.damaged.count > damagedBefore;
    this.damaged.count = damagedBefore;
    if (isLineCut || isStreamCut) this.cuts.push({ file, line: isLineCut ? this.lines : this.lines + 1 });
  }

  /** Takes a run of lines that fitted a shape, and returns where the next record of another kind starts. */
  #takeShaped(known: FilledEvent[], numbers: Float64Array, strings: string[], start: number): number {
    let at = start;
    while (at < numbers.length && (numbers[at] as number) >= 0) {
      const filled = known[numbers[at] as number] as FilledEvent;
      filled.fill(numbers, strings, at + 1);
      at += 1 + filled.length;
      this.events++;
      this.collector.accept(filled.event, filled.task, ++this.lines);
    }
    return at;
  }

  #addShape(known: FilledEvent[], shape: EventShape): void {
    this.collector.shared.adoptTexts(shape.event);
    known[shape.id] = new FilledEvent(shape);
  }

  #parse(text: string): void {
    this.lines++;
    const event = parseEvent(text);
    if (event) {
      this.events++;
      this.collector.accept(event, readTaskEvent(event, this.#row), this.lines);
    } else if (!this.#isDecoration(text)) this.damaged.add(this.lines);
  }

  /** A blank line, a code fence, or a title above the first event. */
  #isDecoration(text: string): boolean {
    return text === "" || text.startsWith("```") || (this.events === 0 && !/^\{|\}$/.test(text));
  }
}

/** How many lines were left out for one reason, and the number of the first. */
export class SkippedLines {
  count = 0;
  first = 0;

  add(line: number): void {
    if (this.count++ === 0) this.first = line;
  }
}
