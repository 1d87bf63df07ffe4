import { type Bytes, KIB } from "../../../core/units.js";
import { type Digest, FRAGMENT, UNKNOWN_LINE } from "./digest.js";
import { RecentStrings } from "./recent-strings.js";

/** The numbers in one digest: enough for over a thousand tasks. */
export const TAPE_LENGTH = 1 << 16;
export const LONGEST_RECORD = 1 << 12;
/** The other thread can start on a digest only once it is sent, so one with this much text is sent early. */
const MOST_TEXT: Bytes = 64 * KIB;

/** V8 takes an empty list for one of integers, and the first string would make it throw optimised code away. */
const noStrings = (): string[] => [""].slice(1);

/** The digest that is being written. The numbers of one digest after another go round a ring. */
export class Tape {
  /** Where the next record goes in `numbers`. */
  end = 0;
  bytes: Bytes = 0;
  readonly recent = new RecentStrings();
  #strings = [""];
  #texts = noStrings();
  #textCount = 0;
  #characters = 0;

  /** `numbers` has room for one or more digests. When `deliver` returns, the oldest of them is written over. */
  constructor(
    readonly numbers: Float64Array,
    private readonly deliver: (digest: Digest) => void,
  ) {}

  /** Whether the next line might not fit. */
  get isFull(): boolean {
    return this.end % TAPE_LENGTH >= TAPE_LENGTH - LONGEST_RECORD - 4 || this.#characters > MOST_TEXT;
  }

  /** Returns the id by which this and all later digests can refer to the text. */
  addText(text: string): number {
    this.#characters += text.length + 1;
    this.#texts.push(text);
    return ++this.#textCount;
  }

  /** Returns its index in this digest's strings. */
  addString(text: string): number {
    this.#characters += text.length + 1;
    return this.#strings.push(text) - 1;
  }

  addUnknownLine(text: string): void {
    this.#add(UNKNOWN_LINE, text);
  }

  addFragment(bytes: Buffer): void {
    this.#add(FRAGMENT, bytes.toString("latin1"));
  }

  flush(): void {
    const start = this.end - (this.end % TAPE_LENGTH);
    const numbers = this.numbers.subarray(start, this.end);
    this.deliver({ numbers, strings: this.#strings, texts: this.#texts, bytes: this.bytes });
    this.end = (start + TAPE_LENGTH) % this.numbers.length;
    this.bytes = this.#characters = 0;
    this.#strings = [""];
    this.#texts = noStrings();
  }

  #add(code: number, text: string): void {
    this.numbers[this.end++] = code;
    this.numbers[this.end++] = this.addString(text);
  }
}
