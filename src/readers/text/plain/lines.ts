/**
 * Finds the line number of an offset. Only `\n` counts as a new line. A `\r` stands for a line break that was escaped
 * inside one line of the input, as in a JSON string.
 */
export class LineIndex {
  readonly #ends: number[] = [];
  readonly #text: string;
  readonly #hasEscapedBreaks: boolean;
  /** The index of the line that the last search found. The next search mostly ends there too, or a few lines later. */
  #near = 0;

  constructor(
    text: string,
    readonly first = 1,
  ) {
    this.#text = text;
    this.#hasEscapedBreaks = text.includes("\r");
    for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) this.#ends.push(at);
  }

  /** The number of the line on which the text ends. */
  get last(): number {
    return this.first + this.#ends.length;
  }

  lineAt(offset: number): number {
    return this.first + this.#indexOf(offset);
  }

  /** As `lineStart`, but quicker. */
  startAt(offset: number): number {
    if (this.#hasEscapedBreaks) return lineStart(this.#text, offset);
    const index = this.#indexOf(offset);
    return index === 0 ? 0 : (this.#ends[index - 1] as number) + 1;
  }

  /** As `lineEnd`, but quicker. */
  endAt(offset: number): number {
    if (this.#hasEscapedBreaks) return lineEnd(this.#text, offset);
    const index = this.#indexOf(offset);
    return index < this.#ends.length ? (this.#ends[index] as number) : this.#text.length;
  }

  #indexOf(offset: number): number {
    const ends = this.#ends;
    let low = this.#near > 0 && (ends[this.#near - 1] as number) < offset ? this.#near : 0;
    let high = low;
    for (let step = 1; high < ends.length && (ends[high] as number) < offset; step *= 2) {
      low = high + 1;
      high = Math.min(high + step, ends.length);
    }
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((ends[middle] as number) < offset) low = middle + 1;
      else high = middle;
    }
    this.#near = low;
    return low;
  }
}

export const isDigit = (code: number): boolean => code >= 48 && code <= 57;
const isBreak = (code: number): boolean => code === 10 || code === 13;
const BREAK = /[\n\r]/g;

export function lineStart(text: string, offset: number): number {
  let start = offset;
  while (start > 0 && !isBreak(text.charCodeAt(start - 1))) start--;
  return start;
}

export function lineEnd(text: string, offset: number): number {
  BREAK.lastIndex = offset;
  return BREAK.test(text) ? BREAK.lastIndex - 1 : text.length;
}

/** Each line with its number. Lines that an escaped break divides share a number. */
export function* numberedLines(text: string, first = 1): Iterable<[text: string, line: number]> {
  for (let start = 0, line = first; start < text.length; ) {
    const end = lineEnd(text, start);
    yield [text.slice(start, end), line];
    if (text[end] === "\n") line++;
    start = end + 1;
  }
}

/** A replacer for `replace` that removes text but keeps its line breaks, so that line numbers stay the same. */
export const keepLineBreaks = (text: string): string => text.replace(/[^\n]+/g, "");

/** Whether a sticky expression matches at the offset. Its `lastIndex` is then the end of the match. */
export function matchesAt(sticky: RegExp, text: string, offset: number): boolean {
  sticky.lastIndex = offset;
  return sticky.test(text);
}

/**
 * Words that show that an exception is nearby. The last is part of a Python frame. They are cut to six letters because
 * V8 finds such a short text by running `memchr` on its first letter, which for a rare letter is several times faster
 * than a longer text or a regular expression.
 */
const MENTIONS = ["Except", "Error", '", lin'];

/**
 * Returns a function that gives the offset of the next word that may belong to an exception, or the text's length if
 * there is none. Call it with rising offsets.
 */
export function exceptionWordFinder(text: string): (from: number) => number {
  const found = MENTIONS.map((word) => ({ word, at: -1 }));
  return (from) => {
    let first = text.length;
    for (const next of found) {
      if (next.at < from) next.at = text.indexOf(next.word, from);
      if (next.at < 0) next.at = Infinity;
      first = Math.min(first, next.at);
    }
    return first;
  };
}
