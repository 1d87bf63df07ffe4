// Readers for the holes of a template. They accept only the plainest spelling of a value. Anything else is no match, and
// the line then goes to `JSON.parse`.

import { NEWLINE } from "../lines.js";
import type { Lines } from "./digest.js";
import type { Tape } from "./tape.js";

/** Reads the hole at `start`, puts its value on the tape if it has one, and returns where it ends. */
export type HoleReader = (lines: Lines, start: number, tape: Tape) => number;

export const NO_MATCH = -1;

/** A double holds every integer that has fewer digits than this. */
const TOO_MANY_DIGITS = 16;
const RETURN = 0x0d;
const QUOTE = 0x22;
const MINUS = 0x2d;
const ZERO = 0x30;
const NINE = 0x39;
const LIST_START = 0x5b;
const BACKSLASH = 0x5c;
const LIST_END = 0x5d;

/** Stops at a decimal point or an exponent, which then fails to match the fixed text after the hole. */
export function readInteger({ bytes }: Lines, start: number, tape: Tape): number {
  const minus = bytes[start] === MINUS ? 1 : 0;
  const first = start + minus;
  let value = 0;
  let at = first;
  for (; at < bytes.length; at++) {
    const digit = (bytes[at] as number) - ZERO;
    if (digit < 0 || digit > 9) break;
    value = value * 10 + digit;
  }
  const isPadded = at - start > 1 && bytes[first] === ZERO;
  if (at === first || at - first >= TOO_MANY_DIGITS || isPadded) return NO_MATCH;
  tape.numbers[tape.length++] = value * (1 - 2 * minus);
  return at;
}

/**
 * Takes any quote after a backslash for an escaped one. When that is wrong, because the backslash was itself escaped,
 * the bytes that it picks are not one JSON string, and the line does not match.
 */
export function readString(lines: Lines, start: number, tape: Tape): number {
  const { bytes } = lines;
  if (bytes[start] !== QUOTE) return NO_MATCH;
  for (let at = start + 1; at < bytes.length; at++) {
    if (bytes[at] === QUOTE && bytes[at - 1] !== BACKSLASH)
      return tape.addString(lines, start, at + 1) ? at + 1 : NO_MATCH;
  }
  return NO_MATCH;
}

/**
 * Skips the items of a list that holds no other list. A `]` inside a string is not mistaken for the end, because the
 * fixed text after the list has unescaped quotes. If the line was cut inside the list, the search passes a `[` on the
 * next line, and fails.
 */
export function skipList({ bytes }: Lines, start: number): number {
  const end = bytes.indexOf(LIST_END, start);
  return end > 0 && bytes.lastIndexOf(LIST_START, end) < start ? end : NO_MATCH;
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
export function readRowCounts(lines: Lines, start: number, tape: Tape): number {
  const { bytes, view } = lines;
  const end = skipList(lines, start);
  if (end === NO_MATCH) return end;
  const name = skipDigits(lines, start + BEFORE_ID) + BEFORE_NAME;
  const isSql = name + 4 < end && view.getInt32(name, true) !== TASK_METRIC;
  const list = isSql ? bytes.subarray(start, end) : null;
  const last = list?.lastIndexOf(OUTPUT_ROWS) ?? -1;
  const next = list && last >= 0 ? list.indexOf(NEXT_ITEM, last) : 0;
  tape.addText(list?.toString("latin1", 0, next < 0 ? list.length : next) ?? "");
  return end;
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

/** Makes a reader that first compares a few fixed bytes, which are too few for the template to compare as a word. */
export function withPrefix(text: Buffer, read: HoleReader): HoleReader {
  return (lines, start, tape) => {
    for (let at = 0; at < text.length; at++) if (lines.bytes[start + at] !== text[at]) return NO_MATCH;
    return read(lines, start + text.length, tape);
  };
}
