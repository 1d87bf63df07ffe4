// Events of one kind differ in a few numbers and short strings. A shape is the record of one event, the bytes of its
// JSON, and the holes in those bytes. A line that has the same bytes around the holes has the same record with other
// values, so reading the holes gives what `JSON.parse` would, for a fraction of the work.

import { mixHash, sum } from "../../../core/collections.js";
import { type Bytes, KIB, MIB } from "../../../core/units.js";
import { attemptKey, parseEvent } from "../event-fields.js";
import { KIND, RECORD, STAGE_END, STAGE_START, writeRecord } from "../record-layout.js";
import { RecordWriter, type ValueSource } from "../record-writer.js";
import type { Lines } from "./digest.js";
import { NO_MATCH, readString, skipString } from "./holes.js";
import { type Field, outlineEvent, outlineSignature } from "./outline.js";
import { LONGEST_RECORD, type Tape } from "./tape.js";
import { type TemplatePiece, type Templates, templatesOver } from "./templates.js";

/** Decides when a line is worth learning a shape from. */
export interface LearningPace {
  /**
   * Learning a line costs about five times as much as parsing it. Learning from one byte in 12 keeps a log that never
   * repeats within one and a half times the time that `JSON.parse` would take.
   */
  bytesPerByteLearned: number;
  /**
   * The starts of stages have tens of shapes. Learning them pays once this many have come, or at once if they are a
   * large share of the log, as they are in a streaming job.
   */
  patience: number;
}

const PACE: LearningPace = { bytesPerByteLearned: 12, patience: 1000 };
/** This much of each kind of event is learned from before the pace applies. */
const FREE_TO_LEARN: Bytes = 256 * KIB;
const LARGE_SHARE = 0.05;
/** The most shapes for one kind of event. A Hudi write has about 40 kinds of stage. */
const MOST_SHAPES = 192;
/** The marks of the last twelve shapes of a kind are mixed into a history, which has this many bits. */
const HISTORY_BITS = 12;
const HISTORIES = 1 << HISTORY_BITS;
/** The four bytes after a start of this length tell the frequent kinds of event apart. */
const BEFORE_KIND = '{"Event":"SparkListenerTas';
const STAGE_STARTED =
  /^\{"Event":"SparkListenerStageSubmitted","Stage Info":\{"Stage ID":(\d+),"Stage Attempt ID":(\d+),/;
/** The events of SQL and of streaming have no record. */
const WITHOUT_RECORD = '{"Event":"org.apache.';
const MOST_KINDS = 64;
const RECENT_STAGES = 1024;

interface Candidate {
  /** Its bits in a history. */
  mark: number;
  template: number;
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
  readonly #templates: Templates;
  readonly #startedStages = new Float64Array(RECENT_STAGES).fill(Number.NaN);
  /** Whether the line at which `read` stopped does fit a shape, so that there is nothing to learn from it. */
  #stoppedAtKnownShape = false;
  #count = 0;

  constructor(
    private readonly lines: Lines,
    private readonly tape: Tape,
    private readonly pace: LearningPace = PACE,
  ) {
    this.#templates = templatesOver(lines, tape);
  }

  /** Reads lines for as long as they fit a shape and the tape has room. Returns where it stopped. */
  read(from: number): number {
    const { tape } = this;
    const { match } = this.#templates;
    let start = from;
    this.#stoppedAtKnownShape = false;
    while (!tape.isFull) {
      const kind = this.#kindOf(start);
      if (!kind) break;
      const record = tape.end;
      let fitting = kind.expected[kind.history] as Candidate | null;
      let next = fitting ? match(fitting.template, start) : NO_MATCH;
      if (next === NO_MATCH) {
        next = this.#search(kind, start);
        if (next === NO_MATCH) break;
        fitting = kind.candidates[0] as Candidate;
      }
      this.#stoppedAtKnownShape = this.#isEndWithoutStart(record);
      if (this.#stoppedAtKnownShape) {
        tape.end = record;
        break;
      }
      kind.history = ((kind.history << 1) ^ (fitting as Candidate).mark) & (HISTORIES - 1);
      kind.bytes += next - start;
      start = next;
    }
    return start;
  }

  /** Takes a line that fitted no shape, and learns a shape from it if the pace allows. */
  learn(start: number, text: string): void {
    const kind = this.#kindOf(start);
    if (!kind || this.#stoppedAtKnownShape || text.startsWith(WITHOUT_RECORD)) return;
    kind.bytes += text.length;
    const isTask = text.startsWith(BEFORE_KIND);
    const started = STAGE_STARTED.exec(text);
    if (started && seemsWhole(text)) this.#noteStart(Number(started[1]), Number(started[2]));
    const isWorthIt = !started || ++kind.misses >= this.pace.patience || this.#isLargeShare(kind);
    if (!isWorthIt || (kind.learnedBytes + text.length) * this.pace.bytesPerByteLearned > kind.bytes) return;
    kind.learnedBytes += text.length;
    if (kind.candidates.length < MOST_SHAPES && !this.#templates.isFull()) this.#add(kind, start, text, isTask);
    else this.#forget();
  }

  /** The record of a stage's end does not describe the stage. So it will do only if the stage's start has been read. */
  #isEndWithoutStart(record: number): boolean {
    const { numbers } = this.tape;
    const kind = numbers[record + RECORD.kind];
    if (kind === KIND.StageSubmitted) {
      this.#noteStart(numbers[record + STAGE_START.id] as number, numbers[record + STAGE_START.attempt] as number);
    }
    if (kind !== KIND.StageCompleted) return false;
    const id = numbers[record + STAGE_END.id] as number;
    return (
      this.#startedStages[id & (RECENT_STAGES - 1)] !== attemptKey(id, numbers[record + STAGE_END.attempt] as number)
    );
  }

  #noteStart(id: number, attempt: number): void {
    this.#startedStages[id & (RECENT_STAGES - 1)] = attemptKey(id, attempt);
  }

  /** Less than a megabyte shows no share yet. */
  #isLargeShare({ bytes }: Kind): boolean {
    return bytes > MIB && bytes > LARGE_SHARE * sum(this.#kinds.values(), (kind) => kind.bytes);
  }

  /** Starts afresh. A log with too many shapes has most likely moved on to other work, and left the old ones behind. */
  #forget(): void {
    this.#kinds.clear();
    this.#templates.clear();
    this.#count = 0;
  }

  #add(kind: Kind, start: number, text: string, isTask: boolean): void {
    const event = parseEvent(text);
    const sources: ValueSource[] = [];
    const record = new RecordWriter((value) => this.tape.addText(value), sources);
    if (!event || !writeRecord(event, record) || record.needsWholeEvent || record.values.length > LONGEST_RECORD)
      return;
    const fields = outlineEvent(event, sources);
    const signature = outlineSignature(fields);
    const earlier = kind.candidates.find((candidate) => candidate.signature === signature);
    // Each hole costs time, so a field stays fixed until two lines differ in it. A task's numbers are sure to differ.
    const values = fields.map((field, at) => {
      const { read, key, value, isInList } = field;
      if (!canBeFixed(field) || (isTask && read === null && value !== 0)) return VARIES;
      if (!earlier || earlier.values[at] === value) return kind.varying.has(key) ? VARIES : value;
      // The name of an RDD can differ in one place and be the same in all the others.
      if (read === null || !isInList) kind.varying.add(key);
      return VARIES;
    });
    const template = this.#templates.add(templatePieces(fields, values), record.values);
    const mark = earlier?.mark ?? mixHash(0, this.#count) >>> (32 - HISTORY_BITS);
    const candidate = { mark, template, signature, values };
    // A template does not fit its own line when the line spells something differently from `JSON.stringify`.
    const { end } = this.tape;
    if (this.#templates.match(template, start) === NO_MATCH) return;
    this.tape.end = end;
    if (earlier) Object.assign(earlier, candidate);
    else {
      kind.candidates.unshift(candidate);
      this.#count++;
    }
  }

  #search({ candidates, expected, history }: Kind, start: number): number {
    for (let at = 0; at < candidates.length; at++) {
      const candidate = candidates[at] as Candidate;
      const next = this.#templates.match(candidate.template, start);
      if (next === NO_MATCH) continue;
      candidates.copyWithin(1, 0, at)[0] = candidate;
      expected[history] = candidate;
      return next;
    }
    return NO_MATCH;
  }

  /** The kind only picks the shapes to try. A wrong one does no harm, because a shape checks the whole line. */
  #kindOf(start: number): Kind | undefined {
    const { bytes, view } = this.lines;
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
        learnedBytes: -FREE_TO_LEARN,
      });
    }
    return this.#kinds.get(key);
  }
}

/** Whether a line is neither cut off nor run into the next. */
const seemsWhole = (text: string): boolean => text.endsWith("}}") && !text.includes('{"Event"', 1);

/** Whether a field becomes fixed text for as long as its value stays the same. */
const canBeFixed = ({ read }: Field): boolean => read === null || read === readString || read === skipString;

function templatePieces(fields: Field[], values: unknown[]): TemplatePiece[] {
  const pieces: TemplatePiece[] = [];
  let text = "";
  fields.forEach(({ before, read, value, column }, at) => {
    text += values[at] === VARIES ? before : before + JSON.stringify(value);
    if (values[at] !== VARIES) return;
    pieces.push({ text, read, column });
    text = "";
  });
  return pieces;
}
