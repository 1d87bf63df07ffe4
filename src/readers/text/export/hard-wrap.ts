// Joins the lines that a terminal or a mail program broke at a fixed width. No library can do this, because only the
// look of a log's lines tells a line that was broken from one that happens to fill the width.
import { isLogLine } from "../log/line.js";
import { hashWithoutIds } from "../log/recent.js";
import { joinLines, type Restorer, splitIntoLines } from "./form.js";

interface Wrap {
  columns: number;
  /** A mail program breaks a line between words, and a terminal wherever the width ends. */
  betweenWords: boolean;
}

const NARROWEST = 40;
const WIDEST = 300;
const LINES_TO_TRY = 2000;
/**
 * How many breaks before the full width it takes to prove a wrap. More are needed than at the full width, because a
 * break between words can fall anywhere.
 */
const LEAST_SHORT_BREAKS = 4;

const TRACE_LINE =
  /^(?:\s{0,40}(?:at(?: [\w$./@<>-]{1,400}(?:\(|$)| ?$)(?<=^\s.*|\(|\.\w.*)|\.\.\. \d|Suppressed: |File ")|Caused by: |Exception in thread|Traceback \(|Driver stacktrace:)/;
const EXCEPTION = /^(?:: )?(?:[a-z]\w{0,80}\.){2,20}\w{1,120}(?:Exception|Error)\b/;
const BROKEN_FRAME = /^\s{0,40}at(?: [^)]{0,400})?$/;
const LONE_AT = /^\s{1,40}at ?$/;
const END_OF_FRAME = /^\S{0,400}\)(?: ~?\[.*)?$/;

const isTimed = (line: string): boolean => /^\[?\d{2,4}[-/:]\d\d[-/:]\d\d/.test(line) && isLogLine(line);
const beginsALine = (line: string): boolean => line === "" || isTimed(line) || TRACE_LINE.test(line);

/**
 * Whether a line looks like part of a log. The last test finds a trace whose line breaks were escaped, which a wrap can
 * cut anywhere.
 */
const isOfALog = (line: string): boolean =>
  (line !== "" && beginsALine(line)) || EXCEPTION.test(line) || line.includes("\\tat ");

/** A terminal moves a tab to the next multiple of eight columns. */
function widthOnScreen(line: string): number {
  if (!line.includes("\t")) return line.length;
  return line.split("\t").reduce((column, part, tabs) => (tabs > 0 ? column + 8 - (column % 8) : 0) + part.length, 0);
}

/**
 * The width of a line. If it would be too wide for the screen, it was cut by a script, which counts a tab as one
 * column.
 */
function widthWithin(line: string, columns: number): number {
  const onScreen = widthOnScreen(line);
  return onScreen > columns ? line.length : onScreen;
}

export function recogniseHardWrap(sample: string): Restorer | null {
  const all = sample.split("\n", LINES_TO_TRY);
  const first = all.findIndex(isOfALog);
  if (first < 0) return null;
  const lines = all.slice(first);
  const wrap =
    measure(lines, Math.max(...lines.map(({ length }) => length))) ??
    measure(lines, Math.max(...lines.map(widthOnScreen)));
  if (!wrap) return null;
  return async function* (saved, note) {
    note(`wrapped at ${wrap.columns} columns`);
    let [joined, previous]: [string[], string] = [[], ""];
    for await (const lines of splitIntoLines(saved)) {
      for (const line of lines) {
        const glue = glueBetween(previous, line, wrap);
        if (glue === null) joined.push(line);
        else joined[joined.length - 1] += glue + line;
        previous = line;
      }
      yield* joinLines(joined.slice(0, -1));
      joined = joined.slice(-1);
    }
    yield* joinLines(joined);
  };
}

/**
 * A wrap is proven by a frame or a class name that is broken in two, or by different lines of a log that all break at
 * the same width. Repeats of one message count once, because a plain log's longest line may always have a second line.
 */
function measure(lines: string[], columns: number): Wrap | null {
  if (columns < NARROWEST || columns > WIDEST) return null;
  const [full, short, afterSpace] = [new Set<number>(), new Set<number>(), new Set<number>()];
  let [hasBrokenName, hasLoneAt, isContinuation] = [false, false, false];
  for (const [index, line] of lines.entries()) {
    const next = lines[index + 1] ?? "";
    const mayGoOn: boolean = (isContinuation || isOfALog(line)) && !beginsALine(next) && !EXCEPTION.test(next);
    const breaks: boolean = mayGoOn && wouldOverflow(line, next, columns);
    const width = widthWithin(line, columns);
    isContinuation = breaks && (width === columns || line.endsWith(" "));
    if (!breaks) continue;
    if (width !== columns - 1) (width === columns ? full : short).add(hashWithoutIds(line));
    if (width < columns && line.endsWith(" ")) afterSpace.add(hashWithoutIds(line));
    hasLoneAt ||= LONE_AT.test(line);
    hasBrokenName ||= breaksAName(line, next, width === columns);
  }
  const betweenWords = hasLoneAt || afterSpace.size >= 2;
  const isProven = betweenWords || hasBrokenName || full.size >= 2 || short.size >= LEAST_SHORT_BREAKS;
  return isProven ? { columns, betweenWords: betweenWords || short.size > full.size / 2 } : null;
}

function breaksAName(line: string, next: string, isFull: boolean): boolean {
  if (BROKEN_FRAME.test(line)) return END_OF_FRAME.test(next) || (isFull && /^[\w$.]{1,300}$/.test(next));
  return isFull && /[a-z]\.\w{0,100}$/.test(line) && /^[a-z.][\w.]{0,200}(?:Exception|Error)\b/.test(next);
}

const firstWord = (line: string): string => /^\S*/.exec(line)?.[0] ?? "";

function wouldOverflow(line: string, next: string, columns: number): boolean {
  return widthWithin(line, columns) + firstWord(next).length + 1 > columns - Number(!line.endsWith(" "));
}

/** What goes between two lines to join them, or `null` if the second is a line of its own. */
function glueBetween(line: string, next: string, { columns, betweenWords }: Wrap): string | null {
  if (line === "" || beginsALine(next)) return null;
  const isFull = widthWithin(line, columns) === columns;
  if (!betweenWords) {
    // Text that is copied from a terminal loses a space that fell in the last column.
    const lostSpace = widthWithin(line, columns) === columns - 1 && !line.endsWith(" ") && !EXCEPTION.test(next);
    if (isFull) return /\w$/.test(line) && /^(?:org|java|com)\./.test(next) && EXCEPTION.test(next) ? null : "";
    return lostSpace ? " " : null;
  }
  if (/^\s/.test(next) && !isFull) return null;
  if (!wouldOverflow(line, next, columns)) return null;
  if (line.endsWith(" ")) return "";
  const lastWord = line.slice(line.lastIndexOf(" ") + 1);
  if (isFull && (lastWord.length + firstWord(next).length > columns || next.startsWith(" "))) return "";
  return EXCEPTION.test(next) && !line.endsWith(":") && !line.endsWith('"') ? null : " ";
}
