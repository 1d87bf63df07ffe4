// Cuts out of a log the passages that hold stack traces. Of the repeats of one passage, only the last is kept and
// parsed, so a log that repeats a trace a million times costs no more than a search.
import { KIB, MIB } from "../../../core/units.js";
import type { LoggedTrace, Trace } from "../model.js";
import { exceptionWordFinder, LineIndex, lineEnd, lineStart, matchesAt } from "../plain/lines.js";
import { frameText } from "../trace/frame.js";
import { parseUnwrapped } from "../trace/parse.js";
import { ENDS_THE_JOB, endsTheExecutor, endsTheJob, hasFrames, isError, isHarmless } from "../trace/weigh.js";
import { isLogLine } from "./line.js";
import { hashWithoutIds, LatestByKind } from "./recent.js";
import { RECORD_ERROR } from "./record-errors.js";
import { type LogChunk, logLineBefore } from "./scan.js";

interface Passage {
  text: string;
  line: number;
  /** Where a passage of this kind first stood. */
  firstLine?: number;
}

const MOST_KINDS = 200;
const MOST_KEPT = 4 * MIB;
/** Past this, a passage ends at the next exception even if it has no frames. */
const LONG_PASSAGE = 128 * KIB;
const LONGEST_PASSAGE = 4 * MIB;
const LONGEST_INTRODUCTION = KIB;
const LONGEST_QUOTED = 8 * KIB;
/** Other threads may log this many lines in the middle of a trace. */
const MOST_INTERLEAVED = 8;

const FRAME = /[ \t]{0,40}(?:at |\.\.\. \d)/y;
const RESUMES = /[ \t]{0,40}(?:at [\w$./@]+\(|Caused by: )/y;
const BEGINS = /Exception in thread |[a-z][\w$.]{1,200}(?:Exception|Error)\b/y;
/** A thread dump and Hudi's size estimator print frames too. */
const NO_FAILURE = /SASupportException|java\.lang\.Thread\.State|\(state = /;
/** Nearly every run prints this. In a log whose lines are not recognised, all that follows would pass for its message. */
const SIZE_ESTIMATOR_WARNING = /\[[\w.]{1,100}SASupportException[^\]\n]{0,1000}\]/g;
/** An exception of Hudi, Spark or PySpark with its message, in any kind of quoting. */
const EXCEPTION_OF_THE_JOB =
  /(?:org\.apache\.(?:hudi|spark)|py4j|pyspark)[\w.]{0,100}\.(\w{1,80}(?:Exception|Error)): /g;
const NAMES_EXCEPTION = /(?:Exception|Error)(?:: |:?$)/;

export class TraceCollector {
  /** Passages that end a job are kept apart from the others, so that a flood of later warnings cannot push them out. */
  readonly #final = new LatestByKind<Passage>(MOST_KINDS, MOST_KEPT);
  readonly #others = new LatestByKind<Passage>(MOST_KINDS, MOST_KEPT);
  /** A passage that may go on in the next block. */
  #open: Passage | null = null;
  #afterFrame = false;
  #started = false;
  #unreadLine = 0;
  #lastLineTaken = 0;
  /** The last passage without its first line. A retried task logs the same text again, which is then skipped in one step. */
  #body = { text: "", kind: 0, endsInFrame: false };

  readonly collect = (block: LogChunk): void => {
    const { text, lines } = block;
    // A paste may open with frames whose exception was cut off, or with a class of any name.
    if (!this.#started && !isLogLine(text)) this.#open = { text: "", line: lines.first };
    this.#started = true;
    let at = this.#open ? this.#extend(this.#open, block, 0, 0) : 0;
    const nextMention = exceptionWordFinder(text);
    for (let word = nextMention(at); word < text.length; word = nextMention(at)) {
      const mention = lines.startAt(word);
      const start = mention === at ? at : Math.max(at, introductionStart(text, mention));
      at = this.#begin(block, start, lines.endAt(word) + 1);
    }
    if (at > 0) this.#lastLineTaken = lines.lineAt(at - 1);
  };

  /** The distinct traces, in order of last occurrence. */
  traces(source: string): LoggedTrace[] {
    if (this.#open) this.#keep(this.#open);
    const passages = [...this.#final.list(), ...this.#others.list()].sort((a, b) => a.line - b.line);
    const distinct = new LatestByKind<LoggedTrace>(2 * MOST_KINDS);
    for (const { text, line, firstLine = line, count } of passages) {
      const passage = text
        .replace(/^[ \t]{0,40}at .*[\n\r]?/gm, "")
        .slice(0, LONGEST_QUOTED)
        .replaceAll("\r", "\n");
      const bare = text.replace(SIZE_ESTIMATOR_WARNING, "");
      const traces = parseUnwrapped(bare, line);
      if (!traces.some(hasFrames) && looksLikeATrace(bare)) this.#unreadLine = line;
      const unread = findUnreadException(bare, traces);
      if (unread >= 0) this.#unreadLine = new LineIndex(bare, line).lineAt(unread);
      for (const parsed of traces) {
        const trace = { ...parsed, source, count, passage, firstLine };
        const key = faultKey(trace);
        trace.firstLine = Math.min(firstLine, distinct.latest(key)?.firstLine ?? firstLine);
        distinct.add(key, trace, 0, count);
      }
    }
    return distinct.list();
  }

  /**
   * The line of the last stack frames that could not be read as a trace, or 0. Call it after `traces`. Frames with no
   * exception named above them start no passage, and a search for them is slow, so only the end of the log is searched.
   */
  unreadLine(tail: string, lastLine: number): number {
    const frame = tail.lastIndexOf("at org.apache.hudi.");
    if (frame < 0 || !matchesAt(RESUMES, tail, lineStart(tail, frame)) || NO_FAILURE.test(tail))
      return this.#unreadLine;
    const line = lastLine + 1 - tail.slice(frame).split("\n").length;
    return line > this.#lastLineTaken ? line : this.#unreadLine;
  }

  /** Collects the passage that begins at `start` and returns its end. The line that names its exception ends at `from`. */
  #begin(block: LogChunk, start: number, from: number): number {
    const { text, lines } = block;
    const passage = { text: "", line: lines.lineAt(start) };
    const [body, second] = [this.#body, lines.endAt(start) + 1];
    const bodyEnd = second + body.text.length;
    const isRepeat = bodyEnd > from && text.slice(second, bodyEnd) === body.text;
    this.#afterFrame = isRepeat && body.endsInFrame;
    if (!isRepeat || bodyEnd === text.length || !this.#endsAt(block, bodyEnd, false)) {
      this.#afterFrame = false;
      return this.#extend(passage, block, start, from);
    }
    passage.text = text.slice(start, bodyEnd);
    this.#add(passage, passageKind(text.slice(start, second), body.kind));
    return bodyEnd;
  }

  #extend(passage: Passage, block: LogChunk, start: number, from: number): number {
    const { text } = block;
    const end = this.#endOf(block, from, passage.text.length > LONG_PASSAGE);
    passage.text += text.slice(start, end);
    this.#open = passage;
    if (end < text.length || passage.text.length > LONGEST_PASSAGE) this.#keep(passage);
    return end;
  }

  #endOf(block: LogChunk, from: number, long: boolean): number {
    const { text, lines } = block;
    let at = from;
    while (at < text.length && !this.#endsAt(block, at, long)) at = lines.endAt(at) + 1;
    return Math.min(at, text.length);
  }

  /** Whether the passage ends before this line. If it does not, the line counts as part of the passage. */
  #endsAt(block: LogChunk, at: number, long: boolean): boolean {
    const { text } = block;
    const isFrame = text.startsWith("\tat ", at) || matchesAt(FRAME, text, at);
    const mayBegin = this.#afterFrame || long;
    if (!isFrame && (isLogLine(text, at) ? !resumesAfter(block, at) : mayBegin && matchesAt(BEGINS, text, at)))
      return true;
    this.#afterFrame = isFrame;
    return false;
  }

  #keep(passage: Passage): void {
    const second = lineEnd(passage.text, 0) + 1;
    const text = passage.text.slice(second);
    this.#body = { text, kind: hashTrace(text), endsInFrame: this.#afterFrame };
    this.#add(passage, passageKind(passage.text.slice(0, second), this.#body.kind));
  }

  #add(passage: Passage, kind: number): void {
    const { text } = passage;
    const final = !this.#others.has(kind) && ENDS_THE_JOB.test(text.slice(0, LONGEST_INTRODUCTION));
    const kept = final ? this.#final : this.#others;
    passage.firstLine = kept.latest(kind)?.firstLine ?? passage.line;
    kept.add(kind, passage, text.length);
    this.#open = null;
  }
}

/** The offset of an exception that a passage names and that none of its traces accounts for, or -1. */
function findUnreadException(text: string, traces: Trace[]): number {
  // A harmless trace is passed over in silence, so it cannot speak for an exception inside its message.
  if (!traces.every(isHarmless)) return -1;
  const read = traces.flatMap(({ chain }) => chain.map((thrown) => `${thrown.class} ${thrown.message.split("\n", 1)}`));
  const isUnread = ([, name = ""]: string[]): boolean =>
    !NO_FAILURE.test(name) && !read.some((one) => one.includes(name));
  return [...text.matchAll(EXCEPTION_OF_THE_JOB)].find(isUnread)?.index ?? -1;
}

function looksLikeATrace(text: string): boolean {
  if (NO_FAILURE.test(text)) return false;
  return /\bat\W{1,12}[\w$./]{3,300}\([\w$]{1,100}\.(?:java|scala):\d/.test(text) && /Exception|Error/.test(text);
}

/** The message before a record's error names its key. If each key made a kind, a flood of them would push out the first. */
function passageKind(message: string, bodyKind: number): number {
  return RECORD_ERROR.test(message) && !NAMES_EXCEPTION.test(message) ? bodyKind : hashTrace(message, bodyKind);
}

/** A hash of the first line and the `Caused by` lines, which is the same for repeats of one trace. */
function hashTrace(text: string, seed?: number): number {
  let kind = hashWithoutIds(text, 0, seed);
  for (let at = text.indexOf("Caused by: "); at >= 0; at = text.indexOf("Caused by: ", at + 1)) {
    kind = hashWithoutIds(text, at, kind);
  }
  return kind;
}

/** The start of the log message that the line belongs to, or else of the line before, which may be Python's title. */
function introductionStart(text: string, line: number): number {
  return isLogLine(text, line) ? line : (logLineBefore(text, line) ?? lineStart(text, line - 1));
}

/** Whether the trace goes on after the log lines at `start`. */
function resumesAfter({ text, lines }: LogChunk, start: number): boolean {
  let at = start;
  for (let skipped = 0; skipped < MOST_INTERLEAVED && (skipped === 0 || isLogLine(text, at)); skipped++) {
    const end = lines.endAt(at);
    if (NAMES_EXCEPTION.test(text.slice(at, end))) return false;
    at = end + 1;
  }
  return matchesAt(RESUMES, text, at);
}

/** A key that is the same for repeats of one fault, as long as they are logged in the same way. */
function faultKey(trace: LoggedTrace): string {
  const { cause, firstHudiFrame } = trace;
  const report = [endsTheJob(trace), endsTheExecutor(trace), isError(trace), hasFrames(trace), trace.chain[0]?.class];
  return [report, cause.class, hashWithoutIds(cause.message), firstHudiFrame && frameText(firstHudiFrame)].join();
}
