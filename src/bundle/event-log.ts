import { decode } from "../io/decode.js";
import { CutOffError, type Entry, type File } from "../io/entry.js";
import { utf8Converter } from "../io/text.js";
import type { Names } from "../privacy/names.js";
import { chooseEventLog } from "../readers/spark/choose.js";
import { parseEvent } from "../readers/spark/event-fields.js";
import type { EventLog } from "../readers/spark/layout.js";
import { LineSplitter } from "../readers/spark/lines.js";
import { EventRedactor, KEPT_EVENT } from "./events.js";

export type LogEntry = Entry | EventLog;

/** The lines of the redacted log, a batch at a time. The parts of a rolling log become one. */
export async function* redactedEventLog(names: Names, entry: LogEntry): AsyncIterable<string> {
  const redactor = new EventRedactor(names);
  let batch: string[] = [];
  const take = (lines: Buffer): void => {
    for (const line of lines.toString().split("\n")) {
      const event = parseEvent(line.trim());
      if (event && KEPT_EVENT.test(String(event.Event))) batch.push(`${JSON.stringify(redactor.object(event))}\n`);
    }
  };
  const log = entry.kind === "folder" ? await chooseEventLog(entry) : entry;
  for (const part of log.kind === "file" ? [log] : log.parts) {
    const lines = new LineSplitter({ take, tooLong: () => {} });
    for await (const chunk of readable(part)) {
      lines.push(chunk);
      yield batch.join("");
      batch = [];
    }
    lines.flush();
  }
  yield batch.join("");
}

/** As UTF-8, and as far as it goes. The first reading has already warned of a cut. */
async function* readable(part: File): AsyncIterable<Buffer> {
  const toUtf8 = utf8Converter();
  try {
    for await (const chunk of decode(part)) yield toUtf8(chunk);
  } catch (error) {
    if (!(error instanceof CutOffError)) throw error;
  }
}
