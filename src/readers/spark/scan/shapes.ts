// Events of one kind differ in a few numbers and short strings. A shape is one parsed event, the bytes of its JSON,
// and the holes in those bytes. A line that has the same bytes around the holes is the same event with other values,
// so filling the holes gives what `JSON.parse` would, for a fraction of the work.

import { sum } from "../../../core/collections.js";
import { type Bytes, MIB } from "../../../core/units.js";
import { parseEvent } from "../event-fields.js";
import type { EventShape, Hole, Lines } from "./digest.js";
import { NO_MATCH, readInteger, readRowCounts, readString } from "./holes.js";
import { type Field, outlineEvent, outlineSignature } from "./outline.js";
import { MOST_HOLES, type Tape } from "./tape.js";
import { Template, type TemplatePiece } from "./template.js";

/** Decides when a line is worth learning a shape from. */
export interface LearningPace {
  /**
   * Learning a line costs about five times as much as parsing it. Learning from one byte in 12 keeps a log that never
   * repeats within one and a half times the time that `JSON.parse` would take.
   */
  bytesPerByteLearned: number;
  /**
   * Events of jobs and stages have tens of shapes. Learning them pays once this many lines of a kind have come, or at
   * once if the kind is a large share of the log, as it is in a streaming job.
   */
  patience: number;
}

const PACE: LearningPace = { bytesPerByteLearned: 12, patience: 1000 };
const LARGE_SHARE = 0.05;
/** The most shapes for one kind of event. A Hudi write has about 40 kinds of stage. */
const MOST_SHAPES = 192;
/** The ids of the last few shapes of a kind are hashed into a history, which has this many values. */
const HISTORIES = 1 << 12;
/** The four bytes after a start of this length tell the frequent kinds of event apart. */
const BEFORE_KIND = '{"Event":"SparkListenerTas';
const MOST_KINDS = 64;
const STAGE_INFOS = "Stage Infos";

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
  /** The one that a search found most recently is first. */
  candidates: Candidate[];
  history: number;
  /** The shape that last followed each history. Batches repeat their stages in order, so it is tried first. */
  expected: (Candidate | null)[];
  misses: number;
  /** The keys whose values have differed between two lines of one shape. They will in the other shapes too. */
  varying: Set<Field["key"]>;
  /** The length of its lines so far, and of those that shapes were learned from. */
  bytes: Bytes;
  learnedBytes: Bytes;
}

/** Learns the shapes of the lines that it is shown, and puts further lines on the tape by them. */
export class Shapes {
  readonly #kinds = new Map<number, Kind>();
  #count = 0;

  constructor(
    private readonly tape: Tape,
    private readonly pace: LearningPace = PACE,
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
      kind.bytes += next - start;
      start = next;
    }
    return start;
  }

  /** Takes a line that fitted no shape, and learns a shape from it if the pace allows. */
  learn(lines: Lines, start: number, text: string): void {
    const kind = this.#kindOf(lines, start);
    if (!kind) return;
    kind.bytes += text.length;
    const isTask = text.startsWith(BEFORE_KIND);
    const isWorthIt = ++kind.misses >= this.pace.patience || isTask || this.#isLargeShare(kind);
    if (!isWorthIt || (kind.learnedBytes + text.length) * this.pace.bytesPerByteLearned > kind.bytes) return;
    kind.learnedBytes += text.length;
    if (kind.candidates.length < MOST_SHAPES) this.#add(kind, lines, start, text, isTask);
    else this.#forget();
  }

  /** Less than a megabyte shows no share yet. */
  #isLargeShare({ bytes }: Kind): boolean {
    return bytes > MIB && bytes > LARGE_SHARE * sum(this.#kinds.values(), (kind) => kind.bytes);
  }

  /** Starts afresh. A log with too many shapes has most likely moved on to other work, and left the old ones behind. */
  #forget(): void {
    this.#kinds.clear();
    this.#count = 0;
  }

  #add(kind: Kind, lines: Lines, start: number, text: string, isTask: boolean): void {
    const event = parseEvent(text);
    if (!event) return;
    const fields = outlineEvent(event);
    const signature = outlineSignature(fields);
    const earlier = kind.candidates.find((candidate) => candidate.signature === signature);
    // Each hole costs time, so a field stays fixed until two lines differ in it. A task's numbers are sure to differ.
    const values = fields.map((field, at) => {
      const { read, key, value } = field;
      if (!hasValue(field) || (isTask && read === readInteger && value !== 0)) return VARIES;
      if (earlier && earlier.values[at] !== value) kind.varying.add(key);
      return kind.varying.has(key) ? VARIES : value;
    });
    const holes = fields
      .filter((field, at) => (hasValue(field) || field.read === readRowCounts) && values[at] === VARIES)
      .map(asHole);
    if (holes.length > MOST_HOLES) return;
    const candidate = { id: earlier?.id ?? this.#count, template: buildTemplate(fields, values), signature, values };
    // A template does not fit its own line when the line spells something differently from `JSON.stringify`.
    const record = this.tape.length;
    if (this.#try(candidate, lines, start) === NO_MATCH) return;
    this.tape.length = record;
    this.tape.addShape(withoutStageInfos({ id: candidate.id, event, holes }));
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

  /** The kind only picks the shapes to try. A wrong one does no harm, because a shape checks the whole line. */
  #kindOf({ bytes, view }: Lines, start: number): Kind | undefined {
    if (start + BEFORE_KIND.length + 4 > bytes.length) return undefined;
    const key = view.getInt32(start + BEFORE_KIND.length, true);
    return this.#kinds.get(key) ?? this.#addKind(key);
  }

  #addKind(key: number): Kind | undefined {
    if (this.#kinds.size < MOST_KINDS) {
      const expected = new Array(HISTORIES).fill(null);
      this.#kinds.set(key, {
        candidates: [],
        history: 0,
        expected,
        misses: 0,
        varying: new Set(),
        bytes: 0,
        learnedBytes: 0,
      });
    }
    return this.#kinds.get(key);
  }
}

const hasValue = ({ read }: Field): boolean => read === readInteger || read === readString;

const asHole = ({ holder, key, read, list }: Field): Hole => ({ holder, key, isString: read !== readInteger, list });

/** The start of a job repeats all its stages. They are matched like the rest, but nothing reads them, so they are not sent. */
function withoutStageInfos({ id, event, holes }: EventShape): EventShape {
  if (!Array.isArray(event[STAGE_INFOS])) return { id, event, holes };
  event[STAGE_INFOS] = [];
  return {
    id,
    event,
    holes: holes.map((hole) => (hole?.list?.holder === event && hole.list.key === STAGE_INFOS ? null : hole)),
  };
}

function buildTemplate(fields: Field[], values: unknown[]): Template {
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
