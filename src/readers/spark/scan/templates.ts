// The hot loop of the reader: compares a line with fixed text, eight bytes at a time, and reads the holes between.
import { LONGEST_HASHED } from "../../../core/collections.js";
import { type Lines, WINDOW } from "./digest.js";
import { type HoleReader, NO_MATCH, UNREAD } from "./holes.js";
import type { Tape } from "./tape.js";

/** Fixed text, and the hole after it. */
export interface TemplatePiece {
  text: string;
  /** `null` for an integer. */
  read: HoleReader | null;
  column: number;
}

export interface Templates {
  /** `record` is that of any line that fits. Returns the template's number. */
  add(pieces: TemplatePiece[], record: number[]): number;
  /** Whether the template of the longest line might not fit. */
  isFull(): boolean;
  clear(): void;
  /** If the line fits, adds its record to the tape and returns where the next line starts. Otherwise returns `NO_MATCH`. */
  match(template: number, start: number): number;
}

const WORD = 8;
/** Room for 8 MB of text and the pieces that go with it, and for one more line. Memory that is never touched costs nothing. */
const MOST_WORDS = 4 * WINDOW;
const MOST_STEPS = 8 * WINDOW;
/** A double holds every integer that has fewer digits than this. */
const TOO_MANY_DIGITS = 16;
const ZERO = 0x30;

/**
 * This is a closure over fixed arrays, and not a class, because V8 then compiles their addresses and lengths into the
 * code. Each `| 0` tells it that a result is a 32-bit integer, which spares a check for overflow.
 */
export function templatesOver(lines: Lines, tape: Tape): Templates {
  const { window, view } = lines;
  const { numbers } = tape;
  /** The texts of all pieces, and the values of the columns that no hole fills. */
  const words = new Float64Array(MOST_WORDS);
  /**
   * For each template: how many pieces it has, and four numbers for each of them, which are the length and the first
   * word of its text, its column and its reader. Then the record's length, the first word of the fixed values, and
   * their columns up to a -1.
   */
  const steps = new Int32Array(MOST_STEPS);
  const readers: (HoleReader | null)[] = [null];
  /** Shapes have most of their text in common. Storing it once keeps it in the processor's cache. */
  const firstWords = new Map<string, number>();
  const used = { words: 0, steps: 0 };

  function add(pieces: TemplatePiece[], record: number[]): number {
    const newWords: number[] = [];
    const newSteps = [pieces.length];
    for (const { text, column, read } of pieces) {
      const first = firstWords.get(text) ?? used.words + newWords.length;
      if (!firstWords.has(text)) addWords(newWords, Buffer.from(text));
      if (text.length <= LONGEST_HASHED) firstWords.set(text, first);
      if (!readers.includes(read)) readers.push(read);
      newSteps.push(Buffer.byteLength(text), first, column, readers.indexOf(read));
    }
    const filled = new Set(pieces.map(({ column }) => column));
    const fixed = [...record.keys()].filter((column) => column === UNREAD || !filled.has(column));
    newSteps.push(record.length, used.words + newWords.length, ...fixed, -1);
    for (const column of fixed) newWords.push(record[column] as number);
    words.set(newWords, used.words);
    steps.set(newSteps, used.steps);
    used.words += newWords.length;
    used.steps += newSteps.length;
    return used.steps - newSteps.length;
  }

  // At worst each byte of a line is a piece.
  const isFull = (): boolean => used.words + 2 * WINDOW > MOST_WORDS || used.steps + 5 * WINDOW > MOST_STEPS;

  function clear(): void {
    firstWords.clear();
    used.words = used.steps = 0;
  }

  const stepAt = (step: number): number => steps[step | 0] as number;
  const differs = (at: number, word: number): boolean => view.getFloat64(at | 0, true) !== words[word | 0];

  function match(template: number, start: number): number {
    const limit = lines.bytes.length | 0;
    const record = tape.end | 0;
    let step = (template + 1) | 0;
    let at = start | 0;
    for (let left = stepAt(template); left > 0; left = (left - 1) | 0, step = (step + 4) | 0) {
      const end = (at + stepAt(step)) | 0;
      if (end >= limit) return NO_MATCH;
      const word = stepAt(step + 1);
      if (!(((end - at) | 0) < WORD ? hasShortText(at, end, word) : hasText(at, end, word))) return NO_MATCH;
      const column = stepAt(step + 2);
      const reader = stepAt(step + 3);
      if (reader === 0) at = readInteger(end, (record + column) | 0);
      else at = (readers[reader] as HoleReader)(lines, end, tape, column) | 0;
      if (at === NO_MATCH) return NO_MATCH;
    }
    endRecord(record, step);
    return at;
  }

  function hasText(start: number, end: number, firstWord: number): boolean {
    // Inside a loop, V8 treats the arrays as constants only if they are read from local names.
    const text = view;
    const known = words;
    let at = start;
    let word = firstWord;
    // Compares eight words in each turn, because a turn of the loop costs as much as a comparison.
    for (; ((end - at) | 0) > 64; at = (at + 64) | 0, word = (word + 8) | 0) {
      // The masks change nothing, but show V8 that the sums below cannot overflow.
      const byte = at & (WINDOW - 1);
      const place = word & (MOST_WORDS - 1);
      const isSame =
        text.getFloat64(byte, true) === known[place] &&
        text.getFloat64(byte + 8, true) === known[place + 1] &&
        text.getFloat64(byte + 16, true) === known[place + 2] &&
        text.getFloat64(byte + 24, true) === known[place + 3] &&
        text.getFloat64(byte + 32, true) === known[place + 4] &&
        text.getFloat64(byte + 40, true) === known[place + 5] &&
        text.getFloat64(byte + 48, true) === known[place + 6] &&
        text.getFloat64(byte + 56, true) === known[place + 7];
      if (!isSame) return false;
    }
    for (; ((end - at) | 0) > WORD; at = (at + WORD) | 0, word = (word + 1) | 0) if (differs(at, word)) return false;
    return !differs(end - WORD, word);
  }

  function hasShortText(start: number, end: number, firstWord: number): boolean {
    for (let at = start; at < end; at++) if (window[at] !== words[firstWord + at - start]) return false;
    return true;
  }

  function endRecord(record: number, step: number): void {
    tape.end = record + stepAt(step);
    for (let word = stepAt(step + 1), at = (step + 2) | 0; stepAt(at) >= 0; word = (word + 1) | 0, at = (at + 1) | 0) {
      numbers[(record + stepAt(at)) | 0] = words[word] as number;
    }
  }

  /**
   * Reads a whole number from 0 up. It stops at a decimal point, an exponent or a digit after a leading 0, which then
   * fails to match the fixed text after the hole.
   */
  function readInteger(start: number, place: number): number {
    let value = (window[start] as number) - ZERO;
    if (value >>> 0 > 9) return NO_MATCH;
    let at = (start + 1) | 0;
    // Each turn takes up to two digits. The last byte of the lines is a line feed, so the loop ends before they do.
    for (let isOver = value === 0; !isOver; ) {
      const first = (window[at] as number) - ZERO;
      if (first >>> 0 > 9) break;
      const second = (window[(at + 1) | 0] as number) - ZERO;
      isOver = second >>> 0 > 9;
      value = isOver ? value * 10 + first : value * 100 + (first * 10 + second);
      at = (at + (isOver ? 1 : 2)) | 0;
    }
    numbers[place] = value;
    return ((at - start) | 0) < TOO_MANY_DIGITS ? at : NO_MATCH;
  }

  return { add, isFull, clear, match };
}

/**
 * Stores a text as doubles, the widest values that JavaScript compares in one step. Two different words could be equal
 * only as 0 and -0, and JSON has no zero byte. A word that happens to be NaN never matches, which only costs time. The
 * last word overlaps the one before it. A text that is shorter than a word takes one for each byte.
 */
function addWords(words: number[], text: Buffer): void {
  if (text.length < WORD) return void words.push(...text);
  const view = new DataView(text.buffer, text.byteOffset, text.length);
  for (let at = 0; at < text.length; at += WORD) words.push(view.getFloat64(Math.min(at, text.length - WORD), true));
}
