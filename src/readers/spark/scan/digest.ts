// What the scanner makes of a log. It is a small part of the log's size, and it is plain data, so that it can be sent
// from one thread to another. docs/scanner.md explains the whole design.
import { type Bytes, KIB } from "../../../core/units.js";
import { paddedBuffer } from "../../../io/read-ahead.js";

/** A stretch of the log. */
export interface Digest {
  /**
   * The lines, one after another. A line that fitted a shape is its event's record. Any other is one of the negative
   * codes below, followed by an index into `strings`.
   */
  numbers: Float64Array;
  strings: string[];
  /** The texts that records use for the first time. A scanner numbers its texts from 1, through all its digests. */
  texts: string[];
  /** How much of the unpacked log it stands for. */
  bytes: Bytes;
}

/** A line that fits no shape. */
export const UNKNOWN_LINE = -1;
/** A part of a line whose start or end the scanner does not have. Its string has its bytes, as Latin-1 text. */
export const FRAGMENT = -2;

/** The scanner passes over its lines more than once, and this much stays in the processor's second-level cache. */
export const WINDOW: Bytes = 512 * KIB;

/** The part of the log that is being scanned. */
export class Lines {
  readonly window = paddedBuffer(WINDOW).fill(0);
  readonly view = new DataView(this.window.buffer, this.window.byteOffset, this.window.length);
  /** The window, up to the end of its last whole line. */
  bytes: Buffer = this.window;
}
