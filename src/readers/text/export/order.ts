// Puts a log that runs newest first, as most search consoles give it, back in the order in which it was written.
import { InputError } from "../../../core/errors.js";
import { size } from "../../../core/format.js";
import { parseJson } from "../../../core/json.js";
import { isLogLine, parseLogTime } from "../log/line.js";
import { findLogRecords, type LogRecord } from "../plain/records.js";
import { makeUnwrapper } from "../plain/unwrap.js";
import { joinLines, MOST_HELD, type Restorer, splitIntoLines, type TextPieces } from "./form.js";

/** The order of a log is judged from this many changes of its timestamps. */
const CHANGES_TO_TRY = 20;
/** The time must go back at least this often. Fewer steps back can be excerpts that someone pasted in any order. */
const LEAST_STEPS_BACK = 3;
/** Where the time never changes, the stack traces alone must give this many signs that they are upside down. */
const LEAST_SIGNS_UPSIDE_DOWN = 5;
/** The last lines of a Spark job, in the wrong order. */
const ENDS_FIRST =
  /^.{0,400}Deleting directory(?:.*\n){1,9}.{0,400}Shutdown hook called|^(?:.*\n){1,9}.{0,400}SparkContext is stopping(?:.*\n){1,999}.{0,400}Running Spark version/;
/** Records are held back until there are this many, and their order is then decided. */
const RECORDS_TO_TRY = 2000;

export function recogniseNewestFirst(sample: string): Restorer | null {
  const lines = sample.split("\n");
  function* records(): Iterable<LogRecord> {
    for (const line of lines) yield lineAsRecord(line);
  }
  const { back, forward } = countSteps(records());
  if (back >= LEAST_STEPS_BACK) return back > 4 * forward ? reverseLines : null;
  // A job's last seconds can fill the whole sample with traces.
  if (forward > 0) return null;
  const signsNeeded = back > 0 ? 1 : LEAST_SIGNS_UPSIDE_DOWN;
  return ENDS_FIRST.test(sample) || uprightness(lines) <= -signsNeeded ? reverseLines : null;
}

function lineAsRecord(text: string): LogRecord {
  const [inner] = text.startsWith("{") ? findLogRecords(parseJson(text)) : [];
  return { text, time: inner?.time ?? parseLogTime(inner?.text ?? text) };
}

async function* reverseLines(saved: TextPieces, note: (words: string) => void): TextPieces {
  const held = new HeldRecords();
  for await (const lines of splitIntoLines(saved)) held.add(lines.map(lineAsRecord));
  note("newest first");
  yield* joinLines(restoreOrder(held.records));
}

/** The text of an export's records, oldest first. Records that are already in that order are not held. */
export async function* inWrittenOrder(
  batches: AsyncIterable<LogRecord[]> | Iterable<LogRecord[]>,
  note: (words: string) => void,
): TextPieces {
  const held = new HeldRecords();
  let isBackwards: boolean | undefined;
  for await (const batch of batches) {
    held.add(batch);
    if (held.records.length >= RECORDS_TO_TRY) isBackwards ??= runsBackwards(held.records);
    if (isBackwards === false) yield* joinLines(textsOf(held.take()));
  }
  isBackwards ??= runsBackwards(held.records);
  if (isBackwards) note("newest first");
  yield* joinLines(isBackwards ? restoreOrder(held.records) : textsOf(held.records));
}

class HeldRecords {
  records: LogRecord[] = [];
  #length = 0;

  add(batch: LogRecord[]): void {
    for (const record of batch) {
      this.records.push(record);
      this.#length += record.text.length;
    }
    if (this.#length <= MOST_HELD) return;
    throw new InputError(`A log that runs newest first is read up to ${size(MOST_HELD)}. Export it oldest first.`);
  }

  take(): LogRecord[] {
    this.#length = 0;
    return this.records.splice(0);
  }
}

const textsOf = (records: LogRecord[]): string[] => records.map(({ text }) => text);

function runsBackwards(records: LogRecord[]): boolean {
  const { back, forward } = countSteps(records);
  return back > 4 * forward;
}

function countSteps(records: Iterable<LogRecord>): { back: number; forward: number } {
  let [back, forward] = [0, 0];
  let previous: number | null = null;
  for (const { time } of records) {
    if (time === null) continue;
    if (previous !== null && time < previous) back++;
    if (previous !== null && time > previous) forward++;
    if (back + forward >= CHANGES_TO_TRY) break;
    previous = time;
  }
  return { back, forward };
}

/**
 * Puts the records back in their written order. A log console reverses whole events, `tac` reverses every line, and a
 * stable sort leaves lines with the same timestamp in their order. We choose the reversal after which the stack traces
 * read from top to bottom.
 */
function restoreOrder(records: LogRecord[]): string[] {
  const events: LogRecord[][] = [];
  for (const record of records) {
    const last = events.at(-1);
    if (last && record.time === null) last.push(record);
    else events.push([record]);
  }
  const byEvent = textsOf(events.toReversed().flat());
  // Where every record has a time, reversing the lines is the same as reversing the events.
  const other =
    events.length < records.length ? records.toReversed() : records.toSorted((a, b) => (a.time ?? 0) - (b.time ?? 0));
  const otherwise = textsOf(other);
  return uprightness(otherwise) > uprightness(byEvent) ? otherwise : byEvent;
}

const FRAME = /^\s{0,40}(?:at \S{1,400}\(|\.\.\. \d|File ")/;
const TITLE = /^(?:Traceback|Exception in thread|: |[\w$.]{1,200}(?:Exception|Error)\b)/;

/**
 * Counts the signs that stack traces are the right way up, minus the signs that they are upside down. A trace that is
 * the right way up has its exception above its frames, and an ordinary log line below them.
 */
function uprightness(texts: string[]): number {
  const unwrap = makeUnwrapper();
  const isOrdinary = (line: string): boolean => isLogLine(line) && !/Exception|Error/.test(line);
  let [votes, previous, followsFrame] = [0, "", false];
  for (const piece of joinLines(texts)) {
    for (const line of unwrap(piece).split(/[\n\r]/)) {
      if (line === "") continue;
      const isFrame = FRAME.test(line);
      if (isFrame && !followsFrame) votes += Number(TITLE.test(previous)) - Number(isOrdinary(previous));
      if (!isFrame && followsFrame) votes += Number(isOrdinary(line)) - Number(TITLE.test(line));
      [previous, followsFrame] = [line, isFrame];
    }
  }
  return votes;
}
