// Readers for the holes of a template. They accept only the plainest spelling of a value. Anything else is no match, and
// the line then goes to `JSON.parse`. Integers are the commonest holes, and `templates.ts` reads those itself.

import { NEWLINE } from "../lines.js";
import type { Lines } from "./digest.js";
import type { Tape } from "./tape.js";

/** Reads the hole at `start`, and returns where it ends. Its value goes to `column` of the tape's next record. */
export type HoleReader = (lines: Lines, start: number, tape: Tape, column: number) => number;

export const NO_MATCH = -1;
/** The column of a hole that the record has no use for. */
export const UNREAD = 0;

const RETURN = 0x0d;
const QUOTE = 0x22;
const ZERO = 0x30;
const NINE = 0x39;
const LIST_START = 0x5b;
const BACKSLASH = 0x5c;
const LIST_END = 0x5d;

/** A string's end is sought byte by byte for this long, because calling the built-in search costs as much. */
const SHORT_STRING = 48;

/**
 * Takes any quote after a backslash for an escaped one. When that is wrong, because the backslash was itself escaped,
 * or when the line was cut inside the string, the fixed text after the hole does not match.
 */
export function skipLongString({ bytes }: Lines, start: number): number {
  let at = bytes[start] === QUOTE ? bytes.indexOf(QUOTE, start + 1) : NO_MATCH;
  while (at > 0 && bytes[at - 1] === BACKSLASH) at = bytes.indexOf(QUOTE, at + 1);
  return at < 0 ? NO_MATCH : at + 1;
}

export function skipString(lines: Lines, start: number): number {
  const { bytes } = lines;
  if (bytes[start] !== QUOTE) return NO_MATCH;
  const shortEnd = Math.min(start + SHORT_STRING, bytes.length);
  for (let at = start + 1; at < shortEnd; at++) if (bytes[at] === QUOTE && bytes[at - 1] !== BACKSLASH) return at + 1;
  return skipLongString(lines, start);
}

export function readString(lines: Lines, start: number, tape: Tape, column: number): number {
  const end = skipString(lines, start);
  const recent = end === NO_MATCH ? null : tape.recent.decode(lines, start, end);
  if (!recent) return NO_MATCH;
  recent.id ||= tape.addText(recent.value);
  tape.numbers[tape.end + column] = recent.id;
  return end;
}

/**
 * Skips the items of a list that holds no other list. A `]` inside a string is not mistaken for the end, because the
 * fixed text after the list has unescaped quotes. If the line was cut inside the list, the search passes a `[` on the
 * next line, and fails.
 */
export function skipList({ bytes }: Lines, start: number): number {
  if (bytes[start] === LIST_END) return start;
  const end = bytes.indexOf(LIST_END, start);
  return end > 0 && bytes.lastIndexOf(LIST_START, end) < start ? end : NO_MATCH;
}

/** Node searches quickest for a text of under seven bytes. */
const END_OF_STAGES = Buffer.from('],"Sta');
const END_OF_RDDS = Buffer.from('],"Par');

/** These two skip lists that hold other lists. Only the name of the field that comes next tells their end from the others. */
export const skipStageInfos: HoleReader = (lines, start) => skipUpTo(END_OF_STAGES, lines, start);
export const skipRdds: HoleReader = (lines, start) => skipUpTo(END_OF_RDDS, lines, start);

function skipUpTo(end: Buffer, { bytes }: Lines, start: number): number {
  const at = bytes.indexOf(end, start);
  return at < bytes.indexOf(NEWLINE, start) ? at : NO_MATCH;
}

const BEFORE_ID = '{"ID":'.length;
const BEFORE_NAME = ',"Name":"'.length;
const TASK_METRIC = Buffer.from("inte").readInt32LE();
const OUTPUT_ROWS = Buffer.from('"number of output rows"');
const NEXT_ITEM = 0x7b;

/**
 * Skips a stage's accumulators, and gives the text of those up to the last count of rows. Spark lists those of SQL
 * first, so a list that starts with one of its `internal` task metrics has none, and costs no more than `skipList`.
 */
export function readRowCounts(lines: Lines, start: number, tape: Tape, column: number): number {
  const { bytes, view } = lines;
  const end = skipList(lines, start);
  if (end === NO_MATCH) return end;
  const name = skipDigits(lines, start + BEFORE_ID) + BEFORE_NAME;
  const isSql = name + 4 < end && view.getInt32(name, true) !== TASK_METRIC;
  tape.numbers[tape.end + column] = isSql ? tape.addString(rowCountsText(bytes.subarray(start, end))) : 0;
  return end;
}

function rowCountsText(list: Buffer): string {
  const last = list.lastIndexOf(OUTPUT_ROWS);
  const next = last < 0 ? 0 : list.indexOf(NEXT_ITEM, last);
  return list.toString("latin1", 0, next < 0 ? list.length : next);
}

export function skipDigits({ bytes }: Lines, start: number): number {
  let at = start;
  while ((bytes[at] as number) >= ZERO && (bytes[at] as number) <= NINE) at++;
  return at;
}

export function skipLineEnd({ bytes }: Lines, start: number): number {
  const at = bytes[start] === RETURN ? start + 1 : start;
  return bytes[at] === NEWLINE ? at + 1 : NO_MATCH;
}
