// Hudi's log format, which holds merge-on-read logs, the metadata table's logs and the layout 1 archive.
import { type Bytes, MIB } from "../../core/units.js";
import { Cursor } from "../../io/cursor.js";
import type { File } from "../../io/entry.js";
import { tooLargeToHold } from "../../io/memory.js";

const MAGIC = Buffer.from("#HUDI#");
/** The magic and the length field. */
const PREFIX = MAGIC.length + 8;

/** In the order of Hudi's `HoodieLogBlockType`. */
const BLOCK_TYPES = ["command", "delete", "corrupt", "avro", "hfile", "parquet", "cdc"] as const;
/** In the order of Hudi's `HeaderMetadataType`. */
const HEADER_KEYS = [
  "instant",
  "targetInstant",
  "schema",
  "commandType",
  "compactedBlockTimes",
  "positions",
  "blockIdentifier",
  "isPartial",
  "baseTimeOfPositions",
] as const;

/** A log is read this much at a time, or one block at a time where a block is larger. */
const WINDOW: Bytes = 16 * MIB;
/** Hudi ends a block at 256 MiB and a log at 1 GiB, unless it is told otherwise. */
const MOST_WINDOW: Bytes = 2047 * MIB;

export interface LogBlock {
  /** `corrupt` also stands for bytes that are no block, and for a type that is newer than this reader. */
  type: (typeof BLOCK_TYPES)[number];
  offset: number;
  header: Partial<Record<(typeof HEADER_KEYS)[number], string>>;
  /** A view of the file's bytes. */
  content: Buffer;
}

/** The blocks of a log file. After a damaged one, reading resumes at the next magic, as in Hudi. */
export function* logBlocks(bytes: Buffer): Iterable<LogBlock> {
  for (let offset = 0; offset < bytes.length; ) {
    const soundEnd = endOfBlock(bytes, offset);
    const nextMagic = soundEnd ?? bytes.indexOf(MAGIC, offset + 1);
    const end = nextMagic < 0 ? bytes.length : nextMagic;
    const block = soundEnd === null ? null : parseBlock(bytes.subarray(offset + PREFIX, end), offset);
    yield block ?? { type: "corrupt", offset, header: {}, content: bytes.subarray(offset, end) };
    offset = end;
  }
}

/** The same blocks as `logBlocks` gives, without holding a whole log in memory. Offsets count from each window's start. */
export async function* streamLogBlocks(file: File): AsyncIterable<LogBlock> {
  const fileSize = file.size ?? 0;
  for (let start = 0, length = WINDOW; start < fileSize; ) {
    const end = Math.min(start + length, fileSize);
    if (end - start > MOST_WINDOW) throw tooLargeToHold(file, MOST_WINDOW);
    const window = await file.read({ start, end });
    let whole = 0;
    for (let next = endOfBlock(window, 0); next !== null; next = endOfBlock(window, next)) whole = next;
    if (end === fileSize) whole = end - start;
    yield* logBlocks(window.subarray(0, whole));
    start += whole;
    // With no whole block in the window, the first is either longer than it or damaged.
    const claimed = whole === 0 && window.length >= PREFIX ? PREFIX + Number(window.readBigUInt64BE(MAGIC.length)) : 0;
    length = whole > 0 ? WINDOW : claimed > length ? claimed : fileSize;
  }
}

/** The bare Avro datums of an `avro` block, whose schema is in its header. */
export function splitAvroDatums({ content }: LogBlock): Buffer[] {
  const cursor = new Cursor(content);
  cursor.uint(4); // The block's version.
  const datums: Buffer[] = [];
  for (let left = cursor.uint(4); left > 0; left--) datums.push(cursor.take(cursor.uint(4)));
  return datums;
}

export const startsLikeBlock = (bytes: Buffer): boolean =>
  bytes.subarray(0, MAGIC.length).equals(MAGIC.subarray(0, bytes.length));

/**
 * Where the block at `offset` ends, or `null` if it is damaged. A whole block ends with its own length, not counting
 * the length field.
 */
function endOfBlock(bytes: Buffer, offset: number): number | null {
  if (offset + PREFIX > bytes.length || MAGIC.compare(bytes, offset, offset + MAGIC.length) !== 0) return null;
  const length = Number(bytes.readBigUInt64BE(offset + MAGIC.length));
  const end = offset + PREFIX + length;
  if (length < 8 || end > bytes.length) return null;
  return Number(bytes.readBigUInt64BE(end - 8)) === length + MAGIC.length ? end : null;
}

function parseBlock(body: Buffer, offset: number): LogBlock | null {
  const cursor = new Cursor(body);
  try {
    cursor.uint(4); // The format's version.
    const type = BLOCK_TYPES[cursor.uint(4)] ?? "corrupt";
    const header: LogBlock["header"] = {};
    for (let left = cursor.uint(4); left > 0; left--) {
      const key = HEADER_KEYS[cursor.uint(4)];
      const value = cursor.take(cursor.uint(4));
      if (key) header[key] = value.toString();
    }
    return { type, offset, header, content: cursor.take(cursor.uint(4) * 2 ** 32 + cursor.uint(4)) };
  } catch {
    return null;
  }
}
