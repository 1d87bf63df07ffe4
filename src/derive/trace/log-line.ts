// Traces a line of a log, or a message that was pasted alone, to the place in Hudi's code that wrote it.
import { classesNamed } from "../../catalog/code/lookup.js";
import type { Site } from "../../catalog/code/model.js";
import { present } from "../../core/collections.js";
import { type CodePlace, siteOfMessage } from "./sites.js";

/**
 * Matches the text just before a message: the end of a log line's time, level and logger, or the words with which a
 * console introduces the message.
 */
const SEPARATOR = /: | - |\] |\.(?:save|sql|load|showString|pyWriteDynamicFrame)\. /g;
const HEADER_REACH = 300;
const MOST_SEPARATORS = 5;

/** The class of Hudi's that the start of a log line names as its logger. */
export function loggerIn(line: string): string | null {
  const names =
    /\b(?:WARN(?:ING)?|ERROR|INFO|FATAL)\b.{0,160}?(?:: | - )/
      .exec(line.slice(0, HEADER_REACH))?.[0]
      .match(/\b[A-Z][a-z]+[A-Z]\w+/g) ?? [];
  return names.map((name) => classesNamed(name)[0]).find(present) ?? null;
}

/** The place that wrote a line, and the line's message without what stands before it. */
export function siteOfLine(
  line: string,
  preferred: string[],
  accepts: (site: Site) => boolean,
): { place: CodePlace; message: string } | null {
  const ends = [...line.slice(0, HEADER_REACH).matchAll(SEPARATOR)].map((found) => found.index + found[0].length);
  const isHudis = loggerIn(line) !== null;
  for (const start of [0, ...ends.slice(0, MOST_SEPARATORS)].toSorted(
    (a, b) => Number(isHudis && a === 0) - Number(isHudis && b === 0),
  )) {
    const message = line.slice(start).trim();
    const place = siteOfMessage(message, preferred, accepts, isHudis && start > 0);
    if (place) return { place, message };
  }
  return null;
}
