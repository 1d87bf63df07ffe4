import { readSync } from "node:fs";
import { type Bytes, MIB } from "../../../core/units.js";
import type { Range } from "../../../io/entry.js";
import { NEWLINE } from "../lines.js";
import { Lines, WINDOW } from "./digest.js";
import { type LearningPace, Shapes } from "./shapes.js";
import type { Tape } from "./tape.js";

/** `JSON.parse` gets through a smaller log before V8 has optimised the code for shapes. */
const SHAPES_FROM: Bytes = 8 * MIB;

/**
 * Turns segments of a log into digests. A segment may start and end anywhere, so its first and last lines go on the
 * tape as fragments, for the reader of the digests to join. So does a line that is longer than the window.
 */
export class Scanner {
  readonly #lines = new Lines();
  readonly #window = this.#lines.window;
  #filled: Bytes = 0;
  #startsInsideLine = true;
  #shapes: Shapes | null = null;
  #scanned: Bytes = 0;

  /** `size` is the least that the log is known to have. */
  constructor(
    private readonly tape: Tape,
    private readonly size: Bytes,
    private readonly pace?: LearningPace,
  ) {}

  push(chunk: Buffer): void {
    for (let at = 0; at < chunk.length; ) {
      const length = chunk.copy(this.#window, this.#filled, at, at + WINDOW - this.#filled);
      at += length;
      this.#added(length);
    }
  }

  /** As `push`, for a range of an open file. It reads straight into the window, which saves a copy. */
  pushFile(descriptor: number, { start, end }: Range): void {
    for (let at = start, length = 1; length > 0; at += length) {
      length = readSync(descriptor, this.#window, this.#filled, Math.min(WINDOW - this.#filled, end - at), at);
      this.#added(length);
    }
  }

  endSegment(): void {
    this.#scanWindow();
    this.#addFragment(this.#window.subarray(0, this.#filled));
    this.#filled = 0;
    this.#startsInsideLine = true;
  }

  #added(length: Bytes): void {
    this.#filled += length;
    this.#scanned += length;
    this.tape.bytes += length;
    if (this.#filled === WINDOW) this.#scanWindow();
  }

  /** Leaves in the window only the start of a line that has not ended yet. */
  #scanWindow(): void {
    const bytes = this.#window.subarray(0, this.#filled);
    const lastEnd = bytes.lastIndexOf(NEWLINE) + 1;
    const end = lastEnd || bytes.length;
    const start = lastEnd === 0 ? end : this.#startsInsideLine ? bytes.indexOf(NEWLINE) + 1 : 0;
    this.#addFragment(bytes.subarray(0, start));
    this.#scanLines(bytes.subarray(0, end), start);
    this.#startsInsideLine = lastEnd === 0;
    this.#filled = bytes.copy(bytes, 0, end);
  }

  #addFragment(bytes: Buffer): void {
    if (this.tape.isFull) this.tape.flush();
    if (bytes.length > 0) this.tape.addFragment(bytes);
  }

  #scanLines(bytes: Buffer, from: number): void {
    const { tape } = this;
    if (Math.max(this.#scanned, this.size) > SHAPES_FROM) this.#shapes ??= new Shapes(this.#lines, tape, this.pace);
    const shapes = hasZeroedSector(bytes) ? null : this.#shapes;
    this.#lines.bytes = bytes;
    for (let start = from; start < bytes.length; ) {
      start = shapes?.read(start) ?? start;
      if (tape.isFull) tape.flush();
      else if (start < bytes.length) {
        const next = bytes.indexOf(NEWLINE, start) + 1;
        const text = bytes.toString("utf8", start, next).trim();
        shapes?.learn(start, text);
        tape.addUnknownLine(text);
        start = next;
      }
    }
  }
}

const SECTOR: Bytes = 512;

/** A crash can leave whole sectors of zero bytes in a file. Shapes skip some bytes unread, and would not notice. */
function hasZeroedSector(bytes: Buffer): boolean {
  for (let at = 0; at < bytes.length; at += SECTOR) if (bytes[at] === 0) return true;
  return false;
}
