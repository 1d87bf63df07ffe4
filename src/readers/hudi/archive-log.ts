// The layout 1 archive: log files with one Avro record for each state of each instant.
import { asFields, asNonEmptyString, type Fields, isFields } from "../../core/json.js";
import type { File, Range } from "../../io/entry.js";
import { readWhole } from "../../io/memory.js";
import type { DatumDecoder } from "./avro.js";
import { logBlocks, splitAvroDatums } from "./log-blocks.js";
import { STATES } from "./model.js";
import type { Reader } from "./reader.js";
import { type ArchivedTransition, parseAction } from "./timeline.js";

const ARCHIVE_NAME = /^\.commits_\.archive\.(\d+)(?:_[\d-]+)?$/;

/** The files of the archived timeline among these, oldest first. */
export function logArchiveFiles(files: File[]): File[] {
  const numberOf = (file: File): number => Number(ARCHIVE_NAME.exec(file.name)?.[1]);
  return files.filter((file) => ARCHIVE_NAME.test(file.name)).sort((a, b) => numberOf(a) - numberOf(b));
}

export async function readLogArchive(file: File, reader: Reader, keepBytes: boolean): Promise<ArchivedTransition[]> {
  const bytes = await reader.attempt(file, readWhole);
  if (!bytes) return [];
  const entries: ArchivedTransition[] = [];
  for (const block of logBlocks(bytes)) {
    if (block.type === "corrupt") reader.warn(`${file.location} has a damaged block at byte ${block.offset}`);
    if (block.type !== "avro") continue;
    try {
      const decode = reader.avro.decoder(block.header.schema ?? "");
      for (const datum of splitAvroDatums(block)) {
        const start = datum.byteOffset - bytes.byteOffset;
        const load = loader(file, reader, decode, keepBytes ? datum : { start, end: start + datum.length });
        const entry = parseArchiveEntry(asFields(decode(datum)), load);
        if (entry) entries.push(entry);
      }
    } catch (error) {
      reader.warnOf(file, error);
    }
  }
  return entries;
}

type Load = () => Promise<Fields | null>;

/** This is a separate function so that the closure it returns keeps nothing else in memory. */
function loader(file: File, reader: Reader, decode: DatumDecoder, datum: Buffer | Range): Load {
  return () =>
    reader.attempt(file, async () => {
      const entry = decode(Buffer.isBuffer(datum) ? datum : await file.read(datum));
      // An entry has a field for each kind of content, and sets one at most.
      return Object.values(asFields(entry)).find(isFields) ?? {};
    });
}

function parseArchiveEntry(
  { commitTime, actionType, actionState, stateTransitionTime }: Fields,
  load: Load,
): ArchivedTransition | null {
  const time = asNonEmptyString(commitTime);
  const action = parseAction(actionType);
  // 0.5.0 archives only completed instants, and names no state.
  const state = STATES.find((name) => name === (asNonEmptyString(actionState)?.toLowerCase() ?? "completed"));
  if (!time || !action || !state) return null;
  const completionTime = state === "completed" ? asNonEmptyString(stateTransitionTime) : null;
  return { time, action, state, completionTime, content: { [state]: load } };
}
