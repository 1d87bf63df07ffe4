import { type Bytes, MIB } from "../../../core/units.js";
import { utf8Converter } from "../../../io/text.js";
import { type LineSink, LineSplitter, NEWLINE } from "../lines.js";
import type { Lines } from "./holes.js";
import { type Pace, Shapes } from "./shapes.js";
import type { Tape } from "./tape.js";

/** `JSON.parse` is through a smaller log before the code for shapes has warmed up. */
const SHAPES_FROM: Bytes = 8 * MIB;

/** Turns the files of a log into digests. */
export class Scanner implements LineSink {
  readonly #splitter = new LineSplitter(this);
  #shapes: Shapes | null = null;
  #bytes: Bytes = 0;
  #toUtf8 = utf8Converter();

  /** `size` is the least that the log is known to have. */
  constructor(
    private readonly tape: Tape,
    private readonly size: Bytes,
    private readonly pace?: Pace,
  ) {}

  push(chunk: Buffer): void {
    this.#bytes += chunk.length;
    this.tape.bytes += chunk.length;
    if (Math.max(this.#bytes, this.size) > SHAPES_FROM) this.#shapes ??= new Shapes(this.tape, this.pace);
    this.#splitter.push(this.#toUtf8(chunk));
  }

  endFile(): void {
    this.tape.flush();
    this.#splitter.flush();
    this.tape.flush(true);
    this.#toUtf8 = utf8Converter();
  }

  take(bytes: Buffer): void {
    const { tape } = this;
    // A crash can leave a run of zero bytes in a file, and shapes do not look at every byte.
    const shapes = bytes.includes(0) ? null : this.#shapes;
    const lines: Lines = { bytes, view: new DataView(bytes.buffer, bytes.byteOffset, bytes.length) };
    for (let start = 0; start < bytes.length; ) {
      start = shapes?.read(lines, start) ?? start;
      if (tape.isFull) tape.flush();
      else if (start < bytes.length) start = this.#takeUnknown(lines, start, shapes);
    }
  }

  tooLong(): void {
    if (this.tape.isFull) this.tape.flush();
    this.tape.addOverlongLine();
  }

  /** Returns where the next line starts. */
  #takeUnknown(lines: Lines, start: number, shapes: Shapes | null): number {
    const next = lines.bytes.indexOf(NEWLINE, start) + 1 || lines.bytes.length;
    // `trim` also takes off a byte-order mark.
    const text = lines.bytes.toString("utf8", start, next).trim();
    shapes?.learn(lines, start, text);
    this.tape.addUnknownLine(text);
    return next;
  }
}
