import { type Bytes, MIB } from "../../../core/units.js";
import { type Digest, type EventShape, FRAGMENT, type Lines, NEW_SHAPE, UNKNOWN_LINE } from "./digest.js";
import { RecentStrings } from "./recent-strings.js";

/** The numbers in one digest: enough for about a thousand tasks. */
export const TAPE_LENGTH = 1 << 15;
export const MOST_HOLES = TAPE_LENGTH / 8;
const MOST_TEXT: Bytes = MIB;

/** Takes a finished digest, and returns the array in which to write the numbers of the next one. */
export type Outlet = (digest: Digest) => Float64Array;

/** V8 takes an empty list for one of integers, and the first string would make it throw optimised code away. */
const noStrings = (): string[] => [""];

/** The digest that is being written. */
export class Tape {
  length = 0;
  bytes: Bytes = 0;
  #strings = noStrings();
  #text: Bytes = 0;
  #shapes: EventShape[] = [];
  readonly #recent = new RecentStrings();

  constructor(
    public numbers: Float64Array,
    private readonly outlet: Outlet,
  ) {}

  /** Whether the next line might not fit. */
  get isFull(): boolean {
    return this.length >= TAPE_LENGTH - MOST_HOLES - 1 || this.#text > MOST_TEXT;
  }

  /** Adds the JSON string from `start` to `end`, quotes included, and returns whether it was a valid one. */
  addString(lines: Lines, start: number, end: number): boolean {
    const recent = this.#recent.decode(lines, start, end);
    if (!recent) return false;
    const isKept = recent.index < this.#strings.length && this.#strings[recent.index] === recent.value;
    if (!isKept) recent.index = this.#keep(recent.value);
    this.numbers[this.length++] = recent.index;
    return true;
  }

  addText(text: string): void {
    this.numbers[this.length++] = text === "" ? 0 : this.#keep(text);
  }

  addUnknownLine(text: string): void {
    this.#add(UNKNOWN_LINE, this.#keep(text));
  }

  addShape(shape: EventShape): void {
    this.#add(NEW_SHAPE, this.#shapes.push(shape) - 1);
  }

  addFragment(bytes: Buffer): void {
    this.#add(FRAGMENT, this.#keep(bytes.toString("latin1")));
  }

  flush(): void {
    const numbers = this.numbers.subarray(0, this.length);
    this.numbers = this.outlet({ numbers, strings: this.#strings, shapes: this.#shapes, bytes: this.bytes });
    this.length = this.bytes = this.#text = 0;
    this.#strings = noStrings();
    this.#shapes = [];
  }

  #keep(text: string): number {
    this.#text += text.length + 1;
    return this.#strings.push(text) - 1;
  }

  #add(code: number, value: number): void {
    this.numbers[this.length++] = code;
    this.numbers[this.length++] = value;
  }
}
