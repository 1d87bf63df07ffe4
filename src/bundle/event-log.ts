import { sum } from "../core/collections.js";
import type { Fields } from "../core/json.js";
import type { Bytes } from "../core/units.js";
import { decode } from "../io/decode.js";
import { CutOffError, type Entry, type File } from "../io/entry.js";
import { utf8Converter } from "../io/text.js";
import type { Names } from "../privacy/names.js";
import { chooseEventLog } from "../readers/spark/choose.js";
import { parseEvent } from "../readers/spark/event-fields.js";
import type { EventLog } from "../readers/spark/layout.js";
import { LineSplitter } from "../readers/spark/lines.js";
import { findHudiScans } from "../readers/spark/scans.js";
import { gzipped } from "./archive.js";
import { EventRedactor, KEPT_EVENT } from "./events.js";

export type LogEntry = Entry | EventLog;

/** Redacts and compresses an event log. The parts of a rolling log become one file. */
export async function packedEventLog(names: Names, entry: LogEntry): Promise<Buffer> {
  const log = entry.kind === "folder" ? await chooseEventLog(entry) : entry;
  const parts = log.kind === "file" ? [log] : log.parts;
  const stored = sum(parts, (part) => part.size ?? 0);
  let read = 0;
  const lines = redactedLines(names, parts, (bytes) => {
    read += bytes;
  });
  return gzipped(lines, () => (stored > 0 ? read / stored : 1));
}

/** Of the plans that adaptive execution makes, only those that scan a Hudi table are of any use. */
const isKept = ({ Event, sparkPlanInfo }: Fields): boolean =>
  KEPT_EVENT.test(String(Event)) &&
  (!String(Event).endsWith("AdaptiveExecutionUpdate") || findHudiScans(sparkPlanInfo).length > 0);

/** Gives a batch of lines at a time. */
async function* redactedLines(
  names: Names,
  parts: readonly File[],
  onRead: (bytes: Bytes) => void,
): AsyncIterable<string> {
  const redactor = new EventRedactor(names);
  let batch: string[] = [];
  const take = (lines: Buffer): void => {
    for (const line of lines.toString().split("\n")) {
      const event = parseEvent(line.trim());
      if (event && isKept(event)) batch.push(`${JSON.stringify(redactor.object(event))}\n`);
    }
  };
  for (const part of parts) {
    const lines = new LineSplitter({ take, tooLong: () => {} });
    for await (const chunk of readableChunks(part, onRead)) {
      lines.push(chunk);
      yield batch.join("");
      batch = [];
    }
    lines.flush();
  }
  yield batch.join("");
}

/**
 * The content of one part as UTF-8, up to where it is cut off. The first reading of the log has already warned of a
 * cut.
 */
async function* readableChunks(part: File, onRead: (bytes: Bytes) => void): AsyncIterable<Buffer> {
  const toUtf8 = utf8Converter();
  try {
    for await (const chunk of decode(part, onRead)) yield toUtf8(chunk);
  } catch (error) {
    if (!(error instanceof CutOffError)) throw error;
  }
}
