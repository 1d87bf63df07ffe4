// The hot loop of the reader: compares a line with fixed text, eight bytes at a time, and reads the holes between.
import type { Lines } from "./digest.js";
import { type HoleReader, NO_MATCH, readInteger, withPrefix } from "./holes.js";
import type { Tape } from "./tape.js";

/** Fixed text, and the hole after it. */
export interface TemplatePiece {
  text: string;
  read: HoleReader;
}

const WORD = 8;

export class Template {
  /** The length of each piece's text. A text that is shorter than a word counts as 0, and its reader compares it. */
  readonly #lengths: Int32Array;
  readonly #readers: HoleReader[] = [];
  readonly #words: Float64Array;

  constructor(steps: TemplatePiece[]) {
    const words: number[] = [];
    this.#lengths = new Int32Array(steps.length);
    steps.forEach(({ text, read }, step) => {
      const bytes = Buffer.from(text);
      this.#readers.push(bytes.length < WORD ? withPrefix(bytes, read) : read);
      if (bytes.length < WORD) return;
      this.#lengths[step] = bytes.length;
      addWords(words, bytes);
    });
    this.#words = new Float64Array(words);
  }

  /** Returns where the next line starts, or `NO_MATCH`. Adds the value of each hole that it reads to the tape. */
  match(lines: Lines, start: number, tape: Tape): number {
    const { bytes, view } = lines;
    const lengths = this.#lengths;
    const readers = this.#readers;
    const words = this.#words;
    // Each `| 0` tells V8 that the result is a 32-bit integer, which spares a check for overflow.
    let at = start | 0;
    let word = 0;
    for (let step = 0; step < lengths.length; step++) {
      const end = (at + (lengths[step] as number)) | 0;
      if (at < 0 || end >= bytes.length) return NO_MATCH;
      // Compares four words in each turn, because a turn of the loop costs as much as a comparison.
      for (; at < end - 4 * WORD; at = (at + 4 * WORD) | 0, word = (word + 4) | 0) {
        const differs =
          view.getFloat64(at, true) !== words[word] ||
          view.getFloat64((at + 8) | 0, true) !== words[(word + 1) | 0] ||
          view.getFloat64((at + 16) | 0, true) !== words[(word + 2) | 0] ||
          view.getFloat64((at + 24) | 0, true) !== words[(word + 3) | 0];
        if (differs) return NO_MATCH;
      }
      for (; at < end - WORD; at += WORD) if (view.getFloat64(at, true) !== words[word++]) return NO_MATCH;
      if (at < end && view.getFloat64(end - WORD, true) !== words[word++]) return NO_MATCH;
      const read = readers[step] as HoleReader;
      // Most holes are integers, and V8 inlines their reader only when it is called by name.
      at = (read === readInteger ? readInteger(lines, end, tape) : read(lines, end, tape)) | 0;
    }
    return at;
  }
}

/**
 * Stores a text as doubles, the widest values that JavaScript compares in one step. Two different words could be equal
 * only as 0 and -0, and JSON has no zero byte. A word that happens to be NaN never matches, which only costs time. The
 * last word overlaps the one before it.
 */
function addWords(words: number[], text: Buffer): void {
  const view = new DataView(text.buffer, text.byteOffset, text.length);
  for (let at = 0; at < text.length; at += WORD) words.push(view.getFloat64(Math.min(at, text.length - WORD), true));
}
