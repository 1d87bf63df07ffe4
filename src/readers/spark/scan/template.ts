// The hot loop of the reader: compares a line with fixed text, eight bytes at a time, and reads the holes between.
import { behind, type HoleReader, type Lines, NO_MATCH, readInteger } from "./holes.js";
import type { Tape } from "./tape.js";

/** Fixed text, and the hole after it. */
export interface TemplatePiece {
  text: string;
  read: HoleReader;
}

const WORD = 8;

export class Template {
  /** Of each step's text. One that is shorter than a word has 0, and is left to the step's reader. */
  readonly #lengths: Int32Array;
  readonly #readers: HoleReader[] = [];
  readonly #words: Float64Array;

  constructor(steps: TemplatePiece[]) {
    const words: number[] = [];
    this.#lengths = new Int32Array(steps.length);
    steps.forEach(({ text, read }, step) => {
      const bytes = Buffer.from(text);
      this.#readers.push(bytes.length < WORD ? behind(bytes, read) : read);
      if (bytes.length < WORD) return;
      this.#lengths[step] = bytes.length;
      addWords(words, bytes);
    });
    this.#words = new Float64Array(words);
  }

  /** Where the next line starts, if the one at `start` fits. Adds the values of the holes that it passes to the tape. */
  match(lines: Lines, start: number, tape: Tape): number {
    const { bytes, view } = lines;
    const lengths = this.#lengths;
    const readers = this.#readers;
    const words = this.#words;
    // Each `| 0` spares a check for overflow or for a boxed number.
    let at = start | 0;
    let word = 0;
    for (let step = 0; step < lengths.length; step++) {
      const end = (at + (lengths[step] as number)) | 0;
      if (at < 0 || end >= bytes.length) return NO_MATCH;
      // Four to a turn: the loop's own steps cost as much as a comparison.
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
      // Most holes are integers, and only a call by name is inlined.
      at = (read === readInteger ? readInteger(lines, end, tape) : read(lines, end, tape)) | 0;
    }
    return at;
  }
}

/**
 * Doubles are the widest values that compare in one step. JSON has no zero byte, so no word is 0 or -0, and one that
 * happens to be NaN only fails to match. The last word overlaps the one before.
 */
function addWords(words: number[], text: Buffer): void {
  const view = new DataView(text.buffer, text.byteOffset, text.length);
  for (let at = 0; at < text.length; at += WORD) words.push(view.getFloat64(Math.min(at, text.length - WORD), true));
}
