import type { Bytes } from "../../core/units.js";
import type { File } from "../../io/entry.js";
import type { RunCollector } from "./collector.js";
import { parseEvent } from "./event-fields.js";
import { LineSplitter } from "./lines.js";
import { EventRecord } from "./record.js";
import { RECORD } from "./record-layout.js";
import { NO_TEXT } from "./record-writer.js";
import { type Digest, UNKNOWN_LINE } from "./scan/digest.js";
import type { DigestSink } from "./scan/log.js";

/** Hands the records and events of digests to a collector, and keeps count of the lines that are not events. */
export class EventReader implements DigestSink {
  bytes: Bytes = 0;
  lines = 0;
  events = 0;
  readonly damaged = new SkippedLines();
  readonly overlong = new SkippedLines();
  /** The files that stop too early, each with the first line that is not whole. */
  readonly cuts: { file: File; line: number }[] = [];
  /** For each scanner, the shared id of each of its texts. */
  readonly #textIds: number[][] = [];
  readonly #shaped = new EventRecord();
  readonly #parsed = new EventRecord();
  /** Joins the fragments of a line. */
  readonly #fragments = new LineSplitter({
    take: (line) => this.#parse(line.toString().trim()),
    tooLong: () => this.overlong.add(++this.lines),
  });

  constructor(private readonly collector: RunCollector) {}

  take(digest: Digest, scanner: number): void {
    const { numbers, strings, bytes } = digest;
    this.bytes += bytes;
    this.addTexts(digest, scanner);
    Object.assign(this.#shaped, { numbers, strings, textIds: this.#textIds[scanner] });
    for (let at = this.#takeShaped(numbers, 0); at < numbers.length; at = this.#takeShaped(numbers, at + 2)) {
      const text = strings[numbers[at + 1] as number] as string;
      if (numbers[at] === UNKNOWN_LINE) this.#parse(text);
      else this.#fragments.push(Buffer.from(text, "latin1"));
    }
  }

  addTexts({ texts }: Digest, scanner: number): void {
    this.#textIds[scanner] ??= [NO_TEXT];
    for (const text of texts) this.#textIds[scanner].push(this.collector.shared.idOf(text));
  }

  endFile(file: File, isStreamCut: boolean): void {
    const damagedBefore = this.damaged.count;
    this.#fragments.flush();
    // A last line that has no newline and does not parse was cut, not damaged.
    const isLineCut = this.damaged.count > damagedBefore;
    this.damaged.count = damagedBefore;
    if (isLineCut || isStreamCut) this.cuts.push({ file, line: isLineCut ? this.lines : this.lines + 1 });
  }

  /** Takes a run of lines that fitted a shape, and returns where the next line of another kind starts. */
  #takeShaped(numbers: Float64Array, start: number): number {
    const record = this.#shaped;
    let at = start;
    for (; at < numbers.length && (numbers[at] as number) >= 0; at += (numbers[at + RECORD.length] as number) | 0) {
      record.start = at;
      record.line = ++this.lines;
      this.events++;
      this.collector.acceptRecord(record);
    }
    return at;
  }

  #parse(text: string): void {
    const line = ++this.lines;
    const event = parseEvent(text);
    if (!event) {
      if (!this.#isDecoration(text)) this.damaged.add(line);
      return;
    }
    this.events++;
    if (this.#parsed.fill(event, line, this.collector.shared)) this.collector.acceptRecord(this.#parsed);
    else this.collector.acceptEvent(event, line);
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
