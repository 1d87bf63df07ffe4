// The lines of a process log that show what it was doing, and when.
import { InputError } from "../core/errors.js";
import { truncate } from "../core/format.js";
import { maskText } from "../core/secrets.js";
import { MIB } from "../core/units.js";
import { decode } from "../io/decode.js";
import type { File } from "../io/entry.js";
import type { Names } from "../privacy/names.js";
import { redactText } from "../privacy/text.js";
import { parseLogLevel } from "../readers/text/log/line.js";
import { scanLog } from "../readers/text/log/scan.js";

/**
 * Only a log's last lines are kept, since the end is what matters. This many cover a few hundred commits of a driver.
 */
const MOST_LINES = 30_000;
/**
 * This is twice what that many of Hudi's lines usually take. The limit exists because redaction remembers every private
 * word.
 */
const MOST_TEXT = 12 * MIB;
const LONGEST_LINE = 1000;
/** Spark's lines about single tasks and blocks: most of a log, and all in the event log. */
const CHATTER =
  / (?:Starting|Running|Finished) task \d|\b(?:BlockManagerInfo|MemoryStore|TorrentBroadcast|ShuffleBlockFetcherIterator|MapOutputTracker\w{0,20}|CodeGenerator)\b/;

function tellsSomething(line: string): boolean {
  const level = parseLogLevel(line);
  return level === "ERROR" || level === "WARN" || (level === "INFO" && !CHATTER.test(line));
}

/**
 * The first line of each of the log's last messages, redacted. If the log cannot be read again, as with a pipe, this
 * gives what could be read.
 */
export async function redactedLogLines(names: Names, file: File): Promise<{ lines: string[]; isWhole: boolean }> {
  let kept: string[] = [];
  const keep = ({ text }: { text: string }): void => {
    const lines = text.split(/[\r\n]/).filter(tellsSomething);
    // A slice keeps its whole block alive, and a copy does not.
    for (const line of structuredClone(lines.map((whole) => truncate(maskText(whole), LONGEST_LINE)))) kept.push(line);
    // One line more than the limit is kept, to show that there were more.
    if (kept.length > 2 * MOST_LINES) kept = kept.slice(-MOST_LINES - 1);
  };
  await scanLog(decode(file), [keep]).catch((error) => {
    if (!(error instanceof InputError)) throw error;
  });
  const last = lastThatFit(kept);
  return { lines: last.map((line) => `${redactText(names, line)}\n`), isWhole: last.length === kept.length };
}

function lastThatFit(lines: string[]): string[] {
  let room = MOST_TEXT;
  const tooOld = lines.findLastIndex(({ length }) => {
    room -= length;
    return room < 0;
  });
  return lines.slice(tooOld + 1).slice(-MOST_LINES);
}
