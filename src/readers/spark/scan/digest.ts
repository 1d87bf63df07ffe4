// What the scanner makes of a log: a hundredth of its size, and plain data, so that it can come from another thread.
import type { Fields } from "../../../core/json.js";
import type { Bytes } from "../../../core/units.js";

/** A run of records in `numbers`. Each is a shape's id and a value for each of its holes, or starts with a code below. */
export interface Digest {
  numbers: Float64Array;
  /** The value of a string is its place in this list. */
  strings: string[];
  shapes: EventShape[];
  /** How much of the log it stands for. */
  bytes: Bytes;
  /** Set on the last digest of a file, which holds only the line that no newline ended, if there is one. */
  isLast: boolean;
}

/** A line that fits no shape. Its text follows. */
export const UNKNOWN_LINE = -1;
/** The place in `shapes` of one that was just learned follows. It replaces any other of its id. */
export const NEW_SHAPE = -2;
export const OVERLONG_LINE = -3;

/** A parsed event, and the places in it where other lines have other values. */
export interface EventShape {
  id: number;
  event: Fields;
  holes: Hole[];
}

export interface ValueSlot {
  holder: Record<string | number, unknown>;
  key: string | number;
}

export interface Hole extends ValueSlot {
  isString: boolean;
  /** The outermost list that it is in. */
  list: ValueSlot | null;
}
