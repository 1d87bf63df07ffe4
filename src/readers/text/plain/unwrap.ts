// Takes off what terminals, log shippers and chat put around a log. Every step keeps the line numbers: a line break
// that was escaped inside one line of the input becomes `\r`.
import { stripVTControlCharacters } from "node:util";
import { escapeRegExp } from "../../../core/format.js";
import { exceptionWordFinder, lineEnd } from "./lines.js";
import { isNotebook, unwrapNotebook, unwrapRecords } from "./records.js";

const ESCAPES = ["\\n", "\\tat ", "#012"];
const BREAK_ESCAPE = /(?:\\r)?\\n|#012/g;
const ESCAPED_TRACE = /(?:\\n|#012)(?:\\{1,4}t|#011|\s){0,16}(?:at |Caused by|: |File |\.\.\. )/;
/** A line of a child process, as Python prints it when it was not decoded. */
const BYTES_OF_A_LINE = /\bb(['"])(.*?)(?:\\r)?\\n\1$/;

/** Python prints the lines that it got from Livy or a child process as a list of strings. */
const FRAME_IN_LIST = /', b?'\\tat /;
const BETWEEN_ITEMS = /(?:\\n)?['"], b?['"]/g;

/** A line number, as `cat -n`, `grep -n`, `less -N`, an editor or a code viewer puts it before a line. */
const LINE_NUMBER = /^ {0,8}\d{1,9}(?:\t| {0,2}[|│:] ?|-|\. | |$)/gm;
const LINES_TO_TRY = 40;
/** Word processors and chat programs put these in the place of straight quotes. */
const CURLY_QUOTES = ["“", "”", "‘", "’"];

/** Two frames in a row that both have something before them. */
const PREFIXED_FRAMES = /^(\S.{0,240}?)[ \t"]at [\w$./@]+\(.*\n(\S.{0,240}?)[ \t"]at [\w$./@]+\(/my;

const FRAME_MARK = /at (?<=[ \t"]at )[a-z][\w$./@]{3,240}\(/g;
/** If every line has a prefix, the first few frames of a trace are enough to show it. */
const FRAMES_TO_TRY = 4;
const TRACE_START = 2000;

/** Makes a function that unwraps one input, piece by piece. It remembers the prefix that earlier pieces showed. */
export function makeUnwrapper(): (text: string) => string {
  let prefix: RegExp | null = null;
  let first = true;
  let notebook = false;
  let numbered = false;
  return (raw) => {
    let lines = raw.includes("\r") ? raw.replace(/\r+\n?/g, "\n") : raw;
    numbered ||= first && isNumbered(lines);
    if (numbered) lines = lines.replace(LINE_NUMBER, "");
    notebook ||= first && isNotebook(lines);
    const text = unescapeTraces(unwrapRecords(withoutDecoration(notebook ? unwrapNotebook(lines) : lines)));
    prefix ??= (first ? prefixOfFrames(text) : null) ?? prefixOfTraces(text);
    first = false;
    return prefix ? text.replace(prefix, "") : text;
  };
}

/** Whether nearly every line begins with a number that is one more than the last. */
function isNumbered(text: string): boolean {
  const lines = text.split("\n", LINES_TO_TRY).filter((line) => line.trim() !== "");
  const numbers = lines.map((line) => Number.parseInt(line.match(LINE_NUMBER)?.[0] ?? "", 10));
  const steps = numbers.filter((number, index) => number - 1 === numbers[index - 1]).length;
  // `cat -n` pads its numbers, which proves them even in a paste of one line.
  return (steps >= 2 || /^ {2,}\d{1,4}\t/.test(text)) && steps >= 0.7 * (lines.length - 1);
}

function withoutDecoration(raw: string): string {
  let text = raw.includes("\x1b") ? stripVTControlCharacters(raw) : raw;
  if (text.includes("```")) text = text.replace(/```(?:[a-z]{1,12}$)?/gm, "");
  if (text.includes("│")) text = text.replace(/^│ ?|│$/gm, "");
  if (CURLY_QUOTES.some((quote) => text.includes(quote))) text = text.replace(/[“”„]/g, '"').replace(/[‘’]/g, "'");
  return text.includes("\u00a0") ? text.replaceAll("\u00a0", " ") : text;
}

function unescapeTraces(text: string): string {
  // A backslash alone would not do as the test, because the banners of Spark and Javalin have some.
  if (!ESCAPES.some((escaped) => text.includes(escaped))) return text;
  return text.replace(/.+/g, (line) => {
    if (FRAME_IN_LIST.test(line)) return unescapeLine(line.replace(BETWEEN_ITEMS, "\r"));
    if (ESCAPED_TRACE.test(line)) return unescapeLine(line);
    return /\\n['"]$/.test(line) ? line.replace(BYTES_OF_A_LINE, (_, _quote, inner) => unescapeLine(inner)) : line;
  });
}

function unescapeLine(line: string): string {
  // Wrapped twice, every backslash is doubled.
  return line
    .replace(/\\{2,}/g, "\\")
    .replace(BREAK_ESCAPE, "\r")
    .replace(/\\t|#011/g, "\t")
    .replace(/\\u00([2-7][0-9a-f])/gi, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)))
    .replace(/\\(["'/])/g, "$1");
}

/** Looks for a prefix only below the first few exceptions, because a search for frames is slow. */
function prefixOfTraces(text: string): RegExp | null {
  const nextMention = exceptionWordFinder(text);
  for (let tries = 0, at = nextMention(0); tries < FRAMES_TO_TRY && at < text.length; tries++) {
    const start = lineEnd(text, at);
    const prefix = prefixOfFrames(text.slice(start, start + TRACE_START));
    if (prefix) return prefix;
    at = nextMention(start + TRACE_START);
  }
  return null;
}

/**
 * Finds the prefix that CI, Airflow, `kubectl` or a quotation puts before every line, by comparing two frames in a row.
 */
function prefixOfFrames(text: string): RegExp | null {
  FRAME_MARK.lastIndex = 0;
  for (let tries = 0; tries < FRAMES_TO_TRY && FRAME_MARK.test(text); tries++) {
    PREFIXED_FRAMES.lastIndex = text.lastIndexOf("\n", FRAME_MARK.lastIndex) + 1;
    const [, first, second] = PREFIXED_FRAMES.exec(text) ?? [];
    if (first === undefined || second === undefined || /^at |\.java:\d+\)/.test(first)) continue;
    const shape = prefixPattern(first);
    if (shape === prefixPattern(second)) return new RegExp(`^${shape}"? ?`, "gm");
  }
  return null;
}

function prefixPattern(prefix: string): string {
  return escapeRegExp(prefix.replace(/[\s"]+$/, ""))
    .replace(/\d+/g, "\\d+")
    .replace(/[ \t]+/g, "[ \\t]+");
}
