// Encodes the items of a long list as JSON. Three quarters of such a list are the names of fields, which `JSON.stringify`
// escapes again in every item, and Node then converts to UTF-8. Here each name is encoded once, and copied from then on.
// Only counts and short ASCII texts are encoded here. All other values go to `printableJson`, and for data that holds no
// function the bytes are the same as it would give.
import type { Fields } from "../core/json.js";
import { type Bytes, KIB } from "../core/units.js";
import { printableJson } from "./printable.js";

/** This much fits in a pipe's buffer, so the program that reads the pipe can work while the next piece is made. */
const PIECE: Bytes = 48 * KIB;
/** An item that would end past this is left to `printableJson`. */
const ROOM: Bytes = 4 * PIECE;
/** Only a text of up to this length is encoded here. */
const SHORT: Bytes = 64;
const WORD: Bytes = 8;
/** A number is split here, so that each half is a 32-bit integer. */
const LOW_DIGITS = 9;
const BILLION = 10 ** LOW_DIGITS;
const NULL = Buffer.from("null").readInt32LE();

const SPACE = 0x20;
const QUOTE = 0x22;
const COMMA = 0x2c;
const ZERO = 0x30;
const LIST_START = 0x5b;
const BACKSLASH = 0x5c;
const LIST_END = 0x5d;
const RECORD_START = 0x7b;
const RECORD_END = 0x7d;
const TILDE = 0x7e;

// All lists share this buffer, because V8 compiles the address of a constant array into the code. It has room for one
// short value past `ROOM`.
const bytes = Buffer.allocUnsafeSlow(ROOM + 4 * SHORT);
const view = new DataView(bytes.buffer);

class Field {
  /** `,"name":` as doubles, the widest values that JavaScript copies in one step. Printable UTF-8 never makes a `NaN`. */
  readonly words: number[] = [];
  readonly length: Bytes;
  /** The field that last followed this one, and the one that last came first in its value. They are tried first. */
  private next: Field = this;
  private inner: Field = this;

  /** `all` has the fields of the whole list, by name. */
  constructor(
    readonly name: string,
    private readonly all = new Map<string, Field>(),
  ) {
    const padded = Buffer.from(`,${printableJson(name)}:${" ".repeat(WORD)}`);
    this.length = padded.length - WORD;
    for (let at = 0; at < this.length; at += WORD) this.words.push(padded.readDoubleLE(at));
    all.set(name, this);
  }

  followedBy(name: string): Field {
    if (this.next.name !== name) this.next = this.named(name);
    return this.next;
  }

  firstInside(name: string): Field {
    if (this.inner.name !== name) this.inner = this.named(name);
    return this.inner;
  }

  private named(name: string): Field {
    return this.all.get(name) ?? new Field(name, this.all);
  }
}

/** The JSON of the items with commas between them, in pieces. A piece is valid only until the next is asked for. */
export function* jsonOfItems(items: Iterable<unknown>): Generator<Buffer | string> {
  const holder = new Field("");
  let length = 0;
  let separator = "";
  for (const item of items) {
    bytes[length] = COMMA;
    const end = addValue(length + separator.length, item, holder);
    if (end >= PIECE) yield bytes.subarray(0, end > ROOM ? length : end);
    if (end > ROOM) yield separator + printableJson(item);
    length = end >= PIECE ? 0 : end;
    separator = ",";
  }
  yield bytes.subarray(0, length);
}

const isSmallCount = (value: unknown): value is number =>
  typeof value === "number" && value >= 0 && (value | 0) === value;

/**
 * This and the functions below write at a place in `bytes`, and return the place after what they wrote. A place past
 * `ROOM` means that the value did not fit. `holder` is the field that the value is in.
 */
function addValue(at: number, value: unknown, holder: Field): number {
  if (isSmallCount(value)) return addDigits(at, value);
  if (value === null || value === undefined) {
    view.setInt32(at, NULL, true);
    return at + 4;
  }
  if (typeof value === "string") return addText(at, value);
  if (typeof value === "number") return addNumber(at, value);
  if (typeof value !== "object") return addJson(at, printableJson(value));
  if (Array.isArray(value)) return addList(at, value, holder);
  return "toJSON" in value ? addJson(at, printableJson(value)) : addRecord(at, value as Fields, holder);
}

function addRecord(start: number, record: Fields, holder: Field): number {
  let at = start;
  let field = holder;
  for (const name in record) {
    const value = record[name];
    if (value === undefined) continue;
    field = at === start ? holder.firstInside(name) : field.followedBy(name);
    const { words, length } = field;
    if (at + length > ROOM) return ROOM + 1;
    for (let word = 0; word < words.length; word++) view.setFloat64(at + WORD * word, words[word] as number, true);
    at = isSmallCount(value) ? addDigits(at + length, value) : addValue(at + length, value, field);
  }
  // The brace takes the place of the comma before the first name.
  bytes[start] = RECORD_START;
  return addMark(Math.max(at, start + 1), RECORD_END);
}

function addList(start: number, items: unknown[], holder: Field): number {
  let at = start;
  for (let index = 0; index < items.length && at <= ROOM; index++) {
    bytes[at] = COMMA;
    at = addValue(at + 1, items[index], holder);
  }
  bytes[start] = LIST_START;
  return addMark(Math.max(at, start + 1), LIST_END);
}

function addMark(at: number, mark: number): number {
  bytes[at] = mark;
  return at + 1;
}

function addDigits(at: number, count: number, fewest = 1): number {
  let end = at + 1;
  for (let power = 10; power <= count || end - at < fewest; power *= 10) end++;
  for (let place = end - 1, rest = count | 0; place >= at; place--) {
    const tens = (rest / 10) | 0;
    bytes[place] = ZERO + rest - 10 * tens;
    rest = tens;
  }
  return end;
}

/** A whole number of over 32 bits, such as a time in milliseconds, is written in two halves. */
function addNumber(at: number, value: number): number {
  if (value < BILLION || !Number.isSafeInteger(value)) return addJson(at, JSON.stringify(value));
  const low = value % BILLION;
  return addDigits(addDigits(at, (value - low) / BILLION), low, LOW_DIGITS);
}

function addText(start: number, text: string): number {
  if (text.length > SHORT) return addJson(start, printableJson(text));
  let at = addMark(start, QUOTE);
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code < SPACE || code > TILDE || code === QUOTE || code === BACKSLASH)
      return addJson(start, printableJson(text));
    bytes[at++] = code;
  }
  return addMark(at, QUOTE);
}

/** `write` cuts off what does not fit in the buffer. The place that is returned is then past `ROOM`. */
const addJson = (at: number, json: string): number => at + bytes.write(json, at);
