// Finds the text of a log in JSON records: those that a logger writes (Spark 4, Log4j 2, Logstash, ECS), and those that
// a service exports (Docker, Airflow, Livy, CloudWatch, Cloud Logging, Datadog, Splunk, Loki, Azure Monitor, journald).
import { present } from "../../../core/collections.js";
import { asFields, asList, asString, type Fields, isFields, parseJson } from "../../../core/json.js";
import { isLogLine } from "../log/line.js";

/** One event of a log. Its text may have several lines. */
export interface LogRecord {
  text: string;
  /** Use this only to put records in order. It is on the exporter's clock, and in the exporter's unit. */
  time: number | null;
}

/** The names under which a record keeps its text, the most complete first. */
const CLEAR_NAMES = [
  "_raw",
  "message",
  "msg",
  "log",
  "@message",
  "textPayload",
  "jsonPayload.message",
  "Failure Reason",
  ...["LogEntry", "LogMessage", "MESSAGE", "full_message", "short_message"],
];
/**
 * A user's own data can have these names too. So they count only in a record that has a time, or when their text looks
 * like a log.
 */
const VAGUE_NAMES = ["Message", "event", "line", "Line", "content", "Content", "body", "Body", "RawData"];
export const MESSAGE = [...CLEAR_NAMES, ...VAGUE_NAMES];
const STACK = ["stack_trace", "stackTrace", "stacktrace", "error.stack_trace", "exception", "thrown", "throwable"];
const TIME = ["ts", "@timestamp", "timestamp", "Timestamp", "time", "Time", "_time", "date", "Date", "TimeGenerated"];
const LEVEL = ["level", "log.level", "severity"];
const LOGGER = ["logger", "logger_name", "loggerName", "log.logger"];
/** The names under which an export keeps its records, or a record keeps another. Schemas and configs use none. */
const CONTAINERS = [
  ...MESSAGE,
  ...["events", "results", "result", "data", "values", "entries", "attributes", "logs", "lines", "records"],
  ...["hits", "_source", "output", "traceback", "tables", "logEvents"],
];
/** Elasticsearch and Loki nest their records deepest, at five levels. */
const DEEPEST = 10;
/** Deeper than any real chain of causes. */
const MOST_CAUSES = 50;

const TEXT_FIELD = `"(?:${[...MESSAGE, ...STACK].join("|")})" ?: ?`;
/** Fluentd puts a time and a tag before each record. */
const RECORD_LINE = /^(?:\d\S{18,40}\t\S{1,200}\t)?(\[?\{ ?".*)/gm;
const FIELD_LINE = new RegExp(`^[ \\t]{0,40}${TEXT_FIELD}(".*"),?[ \\t]{0,40}$`, "gm");
const STRUCTURE_LINE = /^[ \t]{0,40}(?:[[\]{},]+|"[\w@ ./-]{1,40}" ?:.*)[ \t]{0,40}$/gm;
/** Matches the fields that show pretty-printed JSON to be a log record. A schema or a config has none of them. */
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
  const unwrapped = text.replace(RECORD_LINE, (line, json: string) => softBreaks(textIn(json)) ?? line);
  if (!PRETTY_RECORD.test(unwrapped)) return unwrapped;
  return unwrapped
    .replace(FIELD_LINE, (line, value: string) => softBreaks(asString(parseJson(value))) ?? line)
    .replace(STRUCTURE_LINE, (line) => (line.includes("\\n") ? line : ""));
}

const softBreaks = (text: string | null): string | null => text?.trimEnd().replace(/\r?\n/g, "\r") ?? null;

function textIn(json: string, depth = 0): string | null {
  const records = findLogRecords(parseJson(json), depth);
  return records.length > 0 ? records.map(({ text }) => text).join("\n") : null;
}

/** The log records in a parsed JSON value or a row of a table, in the order in which they stand. */
export function findLogRecords(value: unknown, depth = 0): LogRecord[] {
  if (depth > DEEPEST) return [];
  if (Array.isArray(value)) return recordsInList(value, depth);
  if (!isFields(value)) return [];
  if (Array.isArray(value.columns) && Array.isArray(value.rows)) return recordsInRows(value.columns, value.rows, depth);
  const fields = isFields(value.jsonPayload) ? { ...value, ...value.jsonPayload } : value;
  const time = parseTime(TIME.map((name) => fields[name]).find(present));
  const text = recordText(fields, time !== null, depth);
  if (text !== null) return [{ text, time }];
  const inner = CONTAINERS.flatMap((name) => findLogRecords(fields[name], depth + 1));
  return time === null ? inner : inner.map((record) => ({ text: record.text, time: record.time ?? time }));
}

/** Azure Monitor names the columns once, and gives each record as a list of values. */
function recordsInRows(columns: unknown[], rows: unknown[], depth: number): LogRecord[] {
  const names = columns.map((column) => asString(asFields(column).name) ?? column);
  const named = rows.map((row) => Object.fromEntries(asList(row).map((value, at) => [names[at], value])));
  return findLogRecords(named, depth + 1);
}

function recordsInList(list: unknown[], depth: number): LogRecord[] {
  const [first, second] = list;
  // Loki gives a record as `[nanoseconds, text]`, and Logs Insights as `[{ field, value }, ...]`.
  if (typeof first === "string" && /^\d{19}$/.test(first))
    return findLogRecords({ time: first, line: second }, depth + 1);
  if (isFields(first) && "field" in first) {
    return findLogRecords(Object.fromEntries(list.map(asFields).map(({ field, value }) => [field, value])), depth + 1);
  }
  return list.flatMap((item) => findLogRecords(typeof item === "string" ? { message: item } : item, depth + 1));
}

export const looksLikeLogText = (text: string): boolean =>
  isLogLine(text) || /\wException|\wError|\bat [\w$./]{3,300}\(/.test(text);

function parseTime(value: unknown): number | null {
  const time = Number(value) || (typeof value === "string" ? Date.parse(value) : Number.NaN);
  return Number.isNaN(time) ? null : time;
}

function recordText(record: Fields, hasTime: boolean, depth: number): string | null {
  const text = (names: string[]): string | undefined => names.map((name) => asString(record[name])).find(present);
  const stack = text(STACK) ?? printStackTrace(STACK.map((name) => record[name]).find(isFields));
  const vague = text(VAGUE_NAMES);
  const trusted = vague && (hasTime || looksLikeLogText(vague)) ? vague : undefined;
  const message = text(CLEAR_NAMES) ?? trusted ?? (MESSAGE.some((name) => record[name] === "") ? "" : undefined);
  if (message === undefined && !stack) return null;
  // A log shipper wraps whatever it is given, which may be a logger's own JSON.
  const inner = message?.startsWith("{") ? textIn(message, depth + 1) : null;
  if (inner !== null) return inner;
  // An application's record has its level and logger in fields of their own, so the log line is put together from them.
  // A log shipper's record, and Airflow's `event`, already hold the whole line, which must stay as it is.
  const [level, logger] = [text(LEVEL), text(LOGGER)];
  const isFinished = "event" in record || isLogLine(message ?? "");
  const head = level && (logger || stack) && !isFinished ? [text(TIME), level, logger && `${logger}:`] : [];
  const line = [...head.filter(present), message?.replace(/\r?\n$/, "")].join(" ");
  return [line, stack].filter(present).join("\n");
}

function printStackTrace(outermost: Fields | undefined): string {
  const printed: string[] = [];
  for (let thrown: unknown = outermost; isFields(thrown) && printed.length < MOST_CAUSES; thrown = thrown.cause) {
    const frames = thrown.stacktrace ?? thrown.extendedStackTrace;
    const whole = asString(frames);
    if (whole) return whole;
    const header = [thrown.class ?? thrown.name, thrown.msg ?? thrown.message].map(asString).filter(present).join(": ");
    printed.push([header, ...asList(frames).filter(isFields).map(printFrame)].join("\n"));
  }
  return printed.join("\nCaused by: ");
}

function printFrame(frame: Fields): string {
  const line = typeof frame.line === "number" && frame.line > 0 ? `:${frame.line}` : "";
  return `\tat ${asString(frame.class)}.${asString(frame.method)}(${asString(frame.file) ?? "Unknown Source"}${line})`;
}
