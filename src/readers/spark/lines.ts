import { type Bytes, MIB } from "../../core/units.js";
import { hasTooManyValues } from "../../io/values.js";

/** The longest line that users have reported has 20 MB, and V8 cannot hold a string of over 512 MiB. */
export const LINE_LIMIT: Bytes = 256 * MIB;

export const NEWLINE = 10;

export interface LineSink {
  /** Takes one or more whole lines. The bytes are valid only during the call. */
  take(lines: Buffer): void;
  /** Called in place of `take` for a line that is past the limit. */
  tooLong(): void;
}

/** Cuts chunks of bytes at line ends, and joins the lines that span chunks. */
export class LineSplitter {
  #pending: Buffer[] = [];
  #pendingBytes: Bytes = 0;

  constructor(
    private readonly sink: LineSink,
    private readonly limit: Bytes = LINE_LIMIT,
  ) {}

  push(chunk: Buffer): void {
    const whole = chunk.lastIndexOf(NEWLINE) + 1;
    let start = 0;
    if (whole > 0 && this.#pendingBytes > 0) {
      start = chunk.indexOf(NEWLINE) + 1;
      this.#hold(chunk.subarray(0, start));
      this.flush();
    }
    if (start < whole) this.sink.take(chunk.subarray(start, whole));
    if (whole < chunk.length) this.#hold(chunk.subarray(whole));
  }

  /** Hands over the line that no newline has ended, if there is one. */
  flush(): void {
    const [pieces, length] = [this.#pending, this.#pendingBytes];
    this.#pending = [];
    this.#pendingBytes = 0;
    if (length === 0) return;
    const line = length > this.limit ? null : Buffer.concat(pieces, length);
    if (line && !hasTooManyValues(line)) this.sink.take(line);
    else this.sink.tooLong();
  }

  #hold(piece: Buffer): void {
    this.#pendingBytes += piece.length;
    if (this.#pendingBytes > this.limit) this.#pending = [];
    else this.#pending.push(Buffer.from(piece));
  }
}
