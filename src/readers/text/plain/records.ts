// Logs as JSON: Spark 4, Log4j 2, Logstash and ECS layouts, Docker, CloudWatch and Cloud Logging.

import { present } from "../../../core/collections.js";
import { asString, type Fields, fieldsOf, isFields, listOf, parseJson } from "../../../core/json.js";

const MESSAGE = ["message", "msg", "log", "@message", "textPayload", "Failure Reason"];
const STACK = ["stack_trace", "stackTrace", "stacktrace", "error.stack_trace", "exception", "thrown", "throwable"];
const TIME = ["ts", "@timestamp", "timestamp", "time"];
const LEVEL = ["level", "log.level", "severity"];
const LOGGER = ["logger", "logger_name", "loggerName", "log.logger"];
/** Deeper than any real chain of causes. */
const MOST_CAUSES = 50;

const TEXT_FIELD = `"(?:${[...MESSAGE, ...STACK].join("|")})" ?: ?`;
const RECORD_LINE = /^\[?\{ ?".*/gm;
const FIELD_LINE = new RegExp(`^[ \\t]{0,40}${TEXT_FIELD}(".*"),?[ \\t]{0,40}$`, "gm");
const STRUCTURE_LINE = /^[ \t]{0,40}(?:[[\]{},]+|"[\w@ ./-]{1,40}" ?:.*)[ \t]{0,40}$/gm;
/** Only a record has these beside its message; a schema or a config has none. */
const PRETTY_RECORD = /^[ \t]{0,40}"(?:@?timestamp|ingestionTime|Failure Reason|stack_trace|textPayload)" ?:/m;

const NOTEBOOK_LINE = /^[ \t]{0,40}(".*"),?$/gm;

export const isNotebook = (text: string): boolean => /^[ \t]{0,40}"cell_type": "/m.test(text);

/** A Jupyter notebook keeps each line of its cells and their outputs as a string on a line of its own. */
export function unwrapNotebook(text: string): string {
  return text
    .replace(STRUCTURE_LINE, "")
    .replace(NOTEBOOK_LINE, (line, value: string) => softBreaks(asString(parseJson(value))) ?? line);
}

/** Rewrites each record as the plain lines that it stands for. */
export function unwrapRecords(text: string): string {
  if (!text.includes('":') && !text.includes('" :')) return text;
  const unwrapped = text.replace(RECORD_LINE, (line) => softBreaks(linesOf(parseJson(line))) ?? line);
  if (!PRETTY_RECORD.test(unwrapped)) return unwrapped;
  return unwrapped
    .replace(FIELD_LINE, (line, value: string) => softBreaks(asString(parseJson(value))) ?? line)
    .replace(STRUCTURE_LINE, (line) => (line.includes("\\n") ? line : ""));
}

const softBreaks = (text: string | null): string | null => text?.trimEnd().replace(/\r?\n/g, "\r") ?? null;

function linesOf(value: unknown): string | null {
  const records = Array.isArray(value) ? value : (fieldsOf(value).events ?? [value]);
  const lines = listOf(records).filter(isFields).map(lineOf).filter(present);
  return lines.length > 0 ? lines.join("\n") : null;
}

function lineOf(outer: Fields): string | null {
  const record = { ...outer, ...fieldsOf(outer.jsonPayload) };
  const text = (names: string[]): string | undefined => names.map((name) => asString(record[name])).find(present);
  const stack = text(STACK) ?? stackOf(STACK.map((name) => record[name]).find(isFields));
  const [message, level] = [text(MESSAGE), text(LEVEL)];
  if (message === undefined && !stack) return null;
  // A shipper's record holds a finished line, which must stay as it is; an application's names its logger.
  const logger = text(LOGGER);
  const head = level && (logger || stack) ? [text(TIME), level, logger && `${logger}:`].filter(present) : [];
  return [[...head, message].join(" "), stack].filter(present).join("\n");
}

function stackOf(outermost: Fields | undefined): string {
  const printed: string[] = [];
  for (let thrown: unknown = outermost; isFields(thrown) && printed.length < MOST_CAUSES; thrown = thrown.cause) {
    const frames = thrown.stacktrace ?? thrown.extendedStackTrace;
    const whole = asString(frames);
    if (whole) return whole;
    const header = [thrown.class ?? thrown.name, thrown.msg ?? thrown.message].map(asString).filter(present).join(": ");
    printed.push([header, ...listOf(frames).filter(isFields).map(frameOf)].join("\n"));
  }
  return printed.join("\nCaused by: ");
}

function frameOf(frame: Fields): string {
  const line = typeof frame.line === "number" && frame.line > 0 ? `:${frame.line}` : "";
  return `\tat ${asString(frame.class)}.${asString(frame.method)}(${asString(frame.file) ?? "Unknown Source"}${line})`;
}
