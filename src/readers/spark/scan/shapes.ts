// Events of one kind differ in a few numbers and short strings. A shape is one parsed event, the bytes of its JSON,
// and the holes in those bytes. A line that has the same bytes around the holes is the same event with other values,
// so filling the holes gives what `JSON.parse` would, for a fraction of the work.

import { type Bytes, KIB } from "../../../core/units.js";
import { parseEvent } from "../event-fields.js";
import type { Hole } from "./digest.js";
import { type Lines, NO_MATCH, readInteger, readString } from "./holes.js";
import { type Field, outlineOf, signatureOf } from "./outline.js";
import { MOST_HOLES, type Tape } from "./tape.js";
import { Template, type TemplatePiece } from "./template.js";

/** When a line is worth learning. */
export interface Pace {
  /** Learning costs about five parsings. One byte in 24 keeps a log that never repeats within a fifth of `JSON.parse`. */
  bytesPerByteLearned: number;
  /** Other events than tasks have tens of shapes, which pay only in a log with this many lines of their kind. */
  patience: number;
}

const PACE: Pace = { bytesPerByteLearned: 24, patience: 1000 };
/** For each kind of event. A Hudi write has about 40 kinds of stage. */
const MOST_SHAPES = 192;
/** A longer line is a plan or a failure, and does not recur. */
const LONGEST_LEARNED: Bytes = 256 * KIB;
/** The last few shapes are hashed into this many values. */
const HISTORIES = 1 << 12;
/** Four bytes after this tell the frequent events apart. */
const BEFORE_KIND = '{"Event":"SparkListenerTas';
const MOST_KINDS = 64;

interface Candidate {
  id: number;
  template: Template;
  signature: string;
  /** For each field: its value in the lines so far, or `VARIES`. */
  values: unknown[];
}

const VARIES = Symbol("varies");

/** What is known of one kind of event. */
interface Kind {
  /** Those that a search found last come first. */
  candidates: Candidate[];
  history: number;
  /** What came after each history. Batches repeat their stages in order, so this is tried first. */
  expected: (Candidate | null)[];
  misses: number;
  /** The bytes read and not yet spent on learning. */
  credit: Bytes;
}

/** Learns the shapes of the lines that it is shown, and puts further lines on the tape by them. */
export class Shapes {
  readonly #kinds = new Map<number, Kind>();
  #count = 0;

  constructor(
    private readonly tape: Tape,
    private readonly pace: Pace = PACE,
  ) {}

  /** Reads lines for as long as they fit a shape and the tape has room. Returns where it stopped. */
  read(lines: Lines, from: number): number {
    const { tape } = this;
    let start = from;
    while (!tape.isFull) {
      const kind = this.#kindOf(lines, start);
      if (!kind) break;
      const record = tape.length;
      const expected = kind.expected[kind.history];
      let next = expected ? this.#try(expected, lines, start) : NO_MATCH;
      if (next === NO_MATCH) next = this.#search(kind, lines, start);
      if (next === NO_MATCH) break;
      kind.history = ((kind.history << 3) ^ (tape.numbers[record] as number)) & (HISTORIES - 1);
      earn(kind, next - start);
      start = next;
    }
    return start;
  }

  /** Offers a line that `read` did not know. */
  learn(lines: Lines, start: number, text: string): void {
    const kind = this.#kindOf(lines, start);
    if (!kind || text.length > LONGEST_LEARNED) return;
    earn(kind, text.length);
    const isTask = text.startsWith(BEFORE_KIND);
    const price = text.length * this.pace.bytesPerByteLearned;
    if ((++kind.misses < this.pace.patience && !isTask) || price > kind.credit) return;
    kind.credit -= price;
    if (kind.candidates.length < MOST_SHAPES) this.#add(kind, lines, start, text, isTask);
    else this.#forget();
  }

  /** A log that has outgrown its shapes has moved on to other work. */
  #forget(): void {
    this.#kinds.clear();
    this.#count = 0;
  }

  #add(kind: Kind, lines: Lines, start: number, text: string, isTask: boolean): void {
    const event = parseEvent(text);
    if (!event) return;
    const fields = outlineOf(event);
    const signature = signatureOf(fields);
    const earlier = kind.candidates.find((candidate) => candidate.signature === signature);
    // Each hole costs time, so a field is fixed until two lines differ in it. A task's numbers are sure to.
    const values = fields.map((field, at) => {
      const { read, value } = field;
      if (!hasValue(field) || (isTask && read === readInteger && value !== 0)) return VARIES;
      return earlier && earlier.values[at] !== value ? VARIES : value;
    });
    const holes = fields.filter((field, at) => hasValue(field) && values[at] === VARIES).map(holeOf);
    if (holes.length > MOST_HOLES) return;
    const candidate = { id: earlier?.id ?? this.#count, template: templateOf(fields, values), signature, values };
    // It does not fit its own line when that spells something in another way than `JSON.stringify` does.
    const record = this.tape.length;
    if (this.#try(candidate, lines, start) === NO_MATCH) return;
    this.tape.length = record;
    this.tape.addShape({ id: candidate.id, event, holes });
    if (earlier) Object.assign(earlier, candidate);
    else {
      kind.candidates.unshift(candidate);
      this.#count++;
    }
  }

  #search({ candidates, expected, history }: Kind, lines: Lines, start: number): number {
    for (let at = 0; at < candidates.length; at++) {
      const candidate = candidates[at] as Candidate;
      const next = this.#try(candidate, lines, start);
      if (next === NO_MATCH) continue;
      candidates.copyWithin(1, 0, at)[0] = candidate;
      expected[history] = candidate;
      return next;
    }
    return NO_MATCH;
  }

  /** Adds the line's record to the tape if it fits. */
  #try({ id, template }: Candidate, lines: Lines, start: number): number {
    const { tape } = this;
    const record = tape.length++;
    tape.numbers[record] = id;
    const next = template.match(lines, start, tape);
    tape.length = next === NO_MATCH ? record : tape.length;
    return next;
  }

  /** Only a hint: a shape checks the whole line. */
  #kindOf({ bytes, view }: Lines, start: number): Kind | undefined {
    if (start + BEFORE_KIND.length + 4 > bytes.length) return undefined;
    const key = view.getInt32(start + BEFORE_KIND.length, true);
    return this.#kinds.get(key) ?? this.#addKind(key);
  }

  #addKind(key: number): Kind | undefined {
    if (this.#kinds.size < MOST_KINDS) {
      const expected = new Array(HISTORIES).fill(null);
      this.#kinds.set(key, { candidates: [], history: 0, expected, misses: 0, credit: 0 });
    }
    return this.#kinds.get(key);
  }
}

const hasValue = ({ read }: Field): boolean => read === readInteger || read === readString;

const holeOf = ({ holder, key, read, list }: Field): Hole => ({ holder, key, isString: read === readString, list });

function templateOf(fields: Field[], values: unknown[]): Template {
  const steps: TemplatePiece[] = [];
  let text = "";
  fields.forEach(({ before, read, value }, at) => {
    text += values[at] === VARIES ? before : before + JSON.stringify(value);
    if (values[at] !== VARIES) return;
    steps.push({ text, read });
    text = "";
  });
  return new Template(steps);
}

/** Credit is capped where V8's small integers end. */
function earn(kind: Kind, length: Bytes): void {
  kind.credit = Math.min(kind.credit + length, 2 ** 30 - 1);
}
