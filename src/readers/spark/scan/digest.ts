// What the scanner makes of a log. It is about a hundredth of the log's size, and it is plain data, so that it can be
// sent from one thread to another. docs/scanner.md explains the whole design.
import type { Fields } from "../../../core/json.js";
import type { Bytes } from "../../../core/units.js";

/** A stretch of the log, as a list of records. */
export interface Digest {
  /**
   * The records, one after another. A line that fitted a shape is the shape's id, followed by the value of each hole.
   * Any other record is one of the negative codes below, followed by one number.
   */
  numbers: Float64Array;
  /** Where a record holds a string, its number is an index into this list. */
  strings: string[];
  /** The shapes that were learned in this stretch. */
  shapes: EventShape[];
  /** How much of the unpacked log it stands for. */
  bytes: Bytes;
}

/** A line that fits no shape. The index of its text follows. */
export const UNKNOWN_LINE = -1;
/** A shape was learned, and replaces any earlier one with its id. Its index in `shapes` follows. */
export const NEW_SHAPE = -2;
/** A part of a line whose start or end the scanner does not have. The index of its bytes, as Latin-1 text, follows. */
export const FRAGMENT = -3;

/** One parsed event, and the places in it where other lines of the same shape have other values. */
export interface EventShape {
  id: number;
  event: Fields;
  /** In the order of their values in a record. `null` for one whose value nothing reads. */
  holes: (Hole | null)[];
}

/** A place in a parsed event: the value is `holder[key]`. */
export interface ValueSlot {
  holder: Record<string | number, unknown>;
  key: string | number;
}

export interface Hole extends ValueSlot {
  isString: boolean;
  /** The outermost list that the hole is in, if any. */
  list: ValueSlot | null;
}

/** Whole lines of the log, with a second view of the same bytes that reads several at a time. */
export interface Lines {
  bytes: Buffer;
  view: DataView;
}
