import { type EpochMs, HOUR, MINUTE, type Millis, SECOND } from "../../../core/units.js";
import { isDigit, matchesAt } from "../plain/lines.js";

export type Level = "TRACE" | "DEBUG" | "INFO" | "WARN" | "ERROR";

const LEVEL = "(TRACE|DEBUG|INFO|WARN(?:ING)?|ERROR|SEVERE|FATAL|CRITICAL)\\b";
/** A date, a time of day, or the milliseconds since the start and then a thread. */
const CLOCK = "(?:\\d{2,4}[-/:]\\d\\d[-/:]\\d\\d|\\d+ +\\[|[A-Z][a-z]{2} [ \\d]\\d,? )";
const LOG_LINE = new RegExp(`[ \\t"'\`[]{0,8}(?:${CLOCK}.{0,160}?\\b|\\[?[\\w .-]{1,60}\\] )?${LEVEL}`, "y");

/** The last 17 characters of a match are always laid out as `yy/MM/dd HH:mm:ss`. */
const DATE_AND_CLOCK = /(?<!\d)(?:\d\d){1,2}[-/]\d\d[-/]\d\d[ T]\d\d:\d\d:\d\d/g;
const FRACTION_AND_ZONE = /(?:[.,](\d{1,9}))?(?:([+-]\d\d):?(\d\d)\b)?/y;
/** How far into a line a timestamp is looked for. At most a level or a thread's name comes before it. */
const TIMESTAMP_REACH = 80;

/** Whether a logger wrote the line that starts at the offset. */
export const isLogLine = (text: string, offset = 0): boolean => matchesAt(LOG_LINE, text, offset);

export function parseLogLevel(line: string): Level | null {
  LOG_LINE.lastIndex = 0;
  const level = LOG_LINE.exec(line)?.[1];
  if (level === undefined) return null;
  if (level === "TRACE" || level === "DEBUG" || level === "INFO") return level;
  return level.startsWith("WARN") ? "WARN" : "ERROR";
}

/** Reads Spark's `yy/MM/dd HH:mm:ss` and the ISO layouts. The clock counts as UTC unless the line gives a zone. */
export function parseLogTime(line: string): EpochMs | null {
  const head = line.slice(0, TIMESTAMP_REACH);
  DATE_AND_CLOCK.lastIndex = 0;
  if (!DATE_AND_CLOCK.test(head)) return null;
  // The fields are read by offset and not captured, because this runs for many lines of a driver log.
  const end = DATE_AND_CLOCK.lastIndex;
  const month = twoDigits(head, end - 14);
  if (month < 1 || month > 12) return null;
  const century = end > 18 && isDigit(head.charCodeAt(end - 18)) ? twoDigits(head, end - 19) : 20;
  const day = Date.UTC(century * 100 + twoDigits(head, end - 17), month - 1, twoDigits(head, end - 11));
  const clock = twoDigits(head, end - 8) * HOUR + twoDigits(head, end - 5) * MINUTE + twoDigits(head, end - 2) * SECOND;
  return day + clock + (head[end] === " " ? 0 : correctionAt(head, end));
}

const twoDigits = (text: string, at: number): number => (text.charCodeAt(at) - 48) * 10 + text.charCodeAt(at + 1) - 48;

/** What to add to a time for the fraction of a second and the time zone that follow it in the text. */
function correctionAt(text: string, at: number): Millis {
  FRACTION_AND_ZONE.lastIndex = at;
  const [, fraction = "", hours = "+0", minutes = "0"] = FRACTION_AND_ZONE.exec(text) ?? [];
  return Number(fraction.padEnd(3, "0").slice(0, 3)) - Number(hours) * HOUR - Number(hours[0] + minutes) * MINUTE;
}

export function withoutLogLines(text: string): string {
  return text.replace(/.+/g, (line) => (isLogLine(line) ? "" : line));
}
