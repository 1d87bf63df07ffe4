import { sum } from "../core/collections.js";
import { size } from "../core/format.js";
import type { Fields } from "../core/json.js";
import { type Bytes, MIB } from "../core/units.js";
import { CutOffError, type Entry, type File } from "../io/entry.js";
import { sequentialFile } from "../io/memory.js";
import { Names } from "../privacy/names.js";
import { chooseEventLog } from "../readers/spark/choose.js";
import type { EventLog } from "../readers/spark/layout.js";
import { LineSplitter, NEWLINE } from "../readers/spark/lines.js";
import { utf8Content } from "../readers/spark/scan/pieces.js";
import { findHudiScans } from "../readers/spark/scans.js";
import { gzipped } from "./archive.js";
import { EventRedactor, KEPT_EVENT } from "./events.js";
import { LeanEventParser } from "./lean-events.js";

export type LogEntry = Entry | EventLog;

const BATCH: Bytes = MIB;
/**
 * A month of streaming takes about this much, packed. It is well below the limit of `gzipped`, so that a log whose sample
 * was misleading is not refused only after minutes.
 */
const LARGEST_ESTIMATE: Bytes = 300 * MIB;
/** For a month's log of 30 GB, the sample is 150 MB of events and is packed in under two seconds. */
const SAMPLED_SHARE = 1 / 200;

/** Redacts and compresses an event log. The parts of a rolling log become one file. */
export async function packedEventLog(names: Names, entry: LogEntry): Promise<Buffer> {
  return gzipped(redactedLines(names, await partsOf(entry)));
}

/**
 * Refuses a log whose sample shows that it is too large, before minutes are spent on reading it. Our packed copy is
 * usually smaller than the stored log, so a log that is itself below the limit is not sampled.
 */
export async function refuseOversizedLog(entry: LogEntry): Promise<void> {
  const parts = await partsOf(entry);
  if (sum(parts, (part) => part.size ?? 0) <= LARGEST_ESTIMATE) return;
  await gzipped(redactedLines(new Names(), parts.map(sampleOf)), {
    most: LARGEST_ESTIMATE * SAMPLED_SHARE,
    reason: `Judging by its start, ${entry.location} would take over ${size(LARGEST_ESTIMATE)} in a bundle.`,
  });
}

function sampleOf(part: File): File {
  const end = Math.ceil((part.size ?? 0) * SAMPLED_SHARE);
  const { name, location, modified } = part;
  return sequentialFile({ name, location, modified, size: end }, () => part.stream({ start: 0, end }));
}

async function partsOf(entry: LogEntry): Promise<readonly File[]> {
  const log = entry.kind === "folder" ? await chooseEventLog(entry) : entry;
  return log.kind === "file" ? [log] : log.parts;
}

/** Of the plans that adaptive execution makes, only those that scan a Hudi table are of any use. */
const isKept = ({ Event, sparkPlanInfo }: Fields): boolean =>
  KEPT_EVENT.test(String(Event)) &&
  (!String(Event).endsWith("AdaptiveExecutionUpdate") || findHudiScans(sparkPlanInfo).length > 0);

/** Gives a batch of lines at a time. */
async function* redactedLines(names: Names, parts: readonly File[]): AsyncIterable<Buffer> {
  const parser = new LeanEventParser();
  const redactor = new EventRedactor(names);
  const batch = new Batch();
  const take = (lines: Buffer): void => {
    for (let start = 0, end = 0; start < lines.length; start = end) {
      end = lines.indexOf(NEWLINE, start) + 1 || lines.length;
      const event = parser.parse(lines.toString("utf8", start, end).trim());
      if (event && isKept(event)) batch.addLine(JSON.stringify(redactor.object(event)));
    }
  };
  for (const part of parts) {
    const lines = new LineSplitter({ take, tooLong: () => {} });
    for await (const chunk of readableChunks(part)) {
      lines.push(chunk);
      if (batch.isFull) yield batch.take();
    }
    lines.flush();
  }
  yield batch.take();
}

/** Lines as UTF-8. Joined in a string first, they would outlive V8's young generation and keep its collector busy. */
class Batch {
  #bytes = Buffer.allocUnsafe(2 * BATCH);
  #length: Bytes = 0;

  get isFull(): boolean {
    return this.#length >= BATCH;
  }

  addLine(line: string): void {
    // A UTF-16 unit takes up to three bytes.
    const needed = this.#length + 3 * line.length + 1;
    if (needed > this.#bytes.length) this.#bytes = Buffer.concat([this.#bytes], 2 * needed);
    this.#length += this.#bytes.write(line, this.#length);
    this.#bytes[this.#length++] = NEWLINE;
  }

  take(): Buffer {
    const taken = Buffer.from(this.#bytes.subarray(0, this.#length));
    this.#length = 0;
    return taken;
  }
}

/**
 * The content of one part as UTF-8, up to where it is cut off. The first reading of the log has already warned of a
 * cut.
 */
async function* readableChunks(part: File): AsyncIterable<Buffer> {
  try {
    yield* utf8Content(part);
  } catch (error) {
    if (!(error instanceof CutOffError)) throw error;
  }
}
