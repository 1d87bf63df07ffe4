// Looks up keys in an HFile, as apache/hudi's hudi-io/hfile_format.md describes it: blocks, an index, and a trailer at the end.
// Left out: bloom filters, block checksums (gzip has its own), and the encodings and codecs that Hudi cannot read either.
import { gunzipSync } from "node:zlib";
import { groupBy } from "../../../core/collections.js";
import { describeError, InputError } from "../../../core/errors.js";
import { size } from "../../../core/format.js";
import { type Bytes, MIB } from "../../../core/units.js";
import { Cursor } from "../../../io/cursor.js";
import type { Range } from "../../../io/entry.js";

export interface ByteSource {
  size: Bytes;
  read(range: Range): Promise<Buffer>;
}

export interface HFile {
  /** The file-info block, where Hudi keeps the Avro `schema` of the values. */
  info: Map<string, Buffer>;
  /** The values of those keys that the file has. Only the blocks that could hold them are read. */
  get(keys: readonly string[]): Promise<Map<string, Buffer>>;
}

const TRAILER_SIZE = 4096;
const TRAILER_FIELD = { fileInfo: 1, rootIndex: 2, indexCount: 5, indexLevels: 8, codec: 12 };
const CODEC = { gzip: 1, none: 2 };
const BLOCK_HEADER_SIZE = 33;
/** A block holds at least one whole value, and the value of a partition with a million files is about 80 MiB. */
const LARGEST_BLOCK = 512 * MIB;
/** HBase's own writer stops at 16. */
const MOST_INDEX_LEVELS = 16;

/** The file is past a limit of this reader, and may well be undamaged. */
export class UnsupportedHFileError extends InputError {
  override name = "UnsupportedHFileError";
}

const tooLarge = (): InputError => new UnsupportedHFileError(`an HFile block is over ${size(LARGEST_BLOCK)}`);

interface IndexEntry {
  block: Range;
  /** This key is no greater than the block's first key, and greater than every key of the blocks before it. */
  key: Buffer;
}

export const bufferSource = (bytes: Buffer): ByteSource => ({
  size: bytes.length,
  read: async ({ start, end }) => bytes.subarray(start, end),
});

/** Throws an `InputError` when the bytes are not a whole HFile. */
export async function openHFile(source: ByteSource): Promise<HFile> {
  if (source.size < TRAILER_SIZE) throw new InputError("too short to be an HFile");
  const end = source.size - TRAILER_SIZE;
  const trailer = parseTrailer(await source.read({ start: end, end: source.size }));
  const read = (range: Range): Promise<Buffer> => {
    if (!(range.start < range.end && range.end <= end)) throw new InputError("an HFile block is out of range");
    if (range.end - range.start > LARGEST_BLOCK) throw tooLarge();
    return source.read(range);
  };
  const opening = await read({ start: trailer.rootIndex, end });
  const root = parseRootIndex(unpack(opening, /^IDXROOT2$/, trailer.codec), trailer.indexCount);
  const info = parseInfo(unpack(opening.subarray(trailer.fileInfo - trailer.rootIndex), /^FILEINF2$/, trailer.codec));

  async function search(
    index: IndexEntry[],
    levels: number,
    keys: string[],
    found: Map<string, Buffer>,
  ): Promise<void> {
    for (const [entry, wanted] of groupBy(keys, (key) => entryFor(index, Buffer.from(key)))) {
      if (!entry) continue;
      const stored = await read(entry.block);
      if (levels > 1)
        await search(parseInnerIndex(unpack(stored, /^IDX(LEAF|INTE)2$/, trailer.codec)), levels - 1, wanted, found);
      else collect(unpack(stored, /^DATABLK\*$/, trailer.codec), info, new Set(wanted), found);
    }
  }

  return {
    info,
    async get(keys) {
      const found = new Map<string, Buffer>();
      await search(root, trailer.indexLevels, [...keys], found);
      return found;
    },
  };
}

function parseTrailer(bytes: Buffer): Record<keyof typeof TRAILER_FIELD, number> {
  const cursor = new Cursor(bytes);
  if (cursor.take(8).toString("latin1") !== 'TRABLK"$')
    throw new InputError("no HFile trailer: cut short, or not an HFile");
  const fields = new Map(protobufFields(cursor.take(cursor.varint())));
  const numberAt = (field: number, absent: number): number => {
    const value = fields.get(field);
    return typeof value === "number" ? value : absent;
  };
  const trailer = {
    fileInfo: numberAt(TRAILER_FIELD.fileInfo, 0),
    rootIndex: numberAt(TRAILER_FIELD.rootIndex, 0),
    indexCount: numberAt(TRAILER_FIELD.indexCount, 0),
    indexLevels: numberAt(TRAILER_FIELD.indexLevels, 1),
    codec: numberAt(TRAILER_FIELD.codec, CODEC.none),
  };
  if (trailer.indexLevels > MOST_INDEX_LEVELS) throw new InputError("the HFile trailer is damaged");
  return trailer;
}

/** The varint and length-delimited fields of a Protocol Buffers message: HFile's messages have no others. */
function protobufFields(message: Buffer): [field: number, value: number | Buffer][] {
  const cursor = new Cursor(message);
  const fields: [number, number | Buffer][] = [];
  while (!cursor.done) {
    const tag = cursor.varint();
    fields.push([tag >>> 3, (tag & 7) === 0 ? cursor.varint() : cursor.take(cursor.varint())]);
  }
  return fields;
}

/** The content of the block that `stored` begins with. */
function unpack(stored: Buffer, kind: RegExp, codec: number): Buffer {
  const cursor = new Cursor(stored);
  if (!kind.test(cursor.take(8).toString("latin1"))) throw new InputError("an HFile block is not of the expected kind");
  cursor.take(4);
  const length = cursor.uint(4);
  cursor.take(13);
  const storedLength = cursor.uint(4) - BLOCK_HEADER_SIZE;
  if (codec === CODEC.none) return cursor.take(length);
  if (codec !== CODEC.gzip)
    throw new UnsupportedHFileError(`HFile codec ${codec} is not supported; Hudi writes gzip or none`);
  const packed = cursor.take(storedLength);
  if (length > LARGEST_BLOCK) {
    // A gzip member ends with its unpacked length, which tells a large block from a damaged header.
    const isSound = packed.length >= 4 && packed.readUInt32LE(packed.length - 4) === length;
    throw isSound ? tooLarge() : new InputError("an HFile block's length is damaged");
  }
  try {
    return gunzipSync(packed, { maxOutputLength: Math.max(length, 1) });
  } catch (error) {
    throw new InputError(`an HFile block is damaged: ${describeError(error)}`);
  }
}

function parseInfo(block: Buffer): Map<string, Buffer> {
  const cursor = new Cursor(block);
  if (cursor.take(4).toString("latin1") !== "PBUF") throw new InputError("the HFile's info block is damaged");
  const info = new Map<string, Buffer>();
  for (const [, pair] of protobufFields(cursor.take(cursor.varint()))) {
    const [key, value] = Buffer.isBuffer(pair) ? protobufFields(pair).map(([, part]) => part) : [];
    if (Buffer.isBuffer(key) && Buffer.isBuffer(value)) info.set(key.toString(), value);
  }
  return info;
}

function parseRootIndex(block: Buffer, count: number): IndexEntry[] {
  const cursor = new Cursor(block);
  const entries: IndexEntry[] = [];
  while (entries.length < count)
    entries.push({ block: blockRange(cursor), key: extractRowKey(cursor.take(cursor.hadoopVint())) });
  return entries;
}

/** Below the root, a table of offsets takes the place of each key's length. */
function parseInnerIndex(block: Buffer): IndexEntry[] {
  const cursor = new Cursor(block);
  const count = cursor.uint(4);
  const offsets = new Cursor(cursor.take(4 * (count + 1)));
  const entries: IndexEntry[] = [];
  for (let start = offsets.uint(4); !offsets.done; ) {
    const end = offsets.uint(4);
    const entry = new Cursor(cursor.take(end - start));
    entries.push({ block: blockRange(entry), key: extractRowKey(entry.rest()) });
    start = end;
  }
  return entries;
}

function blockRange(cursor: Cursor): Range {
  const start = cursor.uint(4) * 2 ** 32 + cursor.uint(4);
  return { start, end: start + cursor.uint(4) };
}

/** An HBase key is a row, which is Hudi's record key, and then a column and a timestamp that Hudi leaves empty. */
function extractRowKey(key: Buffer): Buffer {
  const cursor = new Cursor(key);
  return cursor.take(cursor.uint(2));
}

function entryFor(index: IndexEntry[], key: Buffer): IndexEntry | undefined {
  let [low, high] = [0, index.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((index[middle] as IndexEntry).key.compare(key) <= 0) low = middle + 1;
    else high = middle;
  }
  return index[low - 1];
}

function collect(block: Buffer, info: HFile["info"], wanted: Set<string>, found: Map<string, Buffer>): void {
  const hasTags = info.has("hfile.MAX_TAGS_LEN");
  const cursor = new Cursor(block);
  while (!cursor.done) {
    const [keyLength, valueLength] = [cursor.uint(4), cursor.uint(4)];
    const key = extractRowKey(cursor.take(keyLength)).toString();
    const value = cursor.take(valueLength);
    if (hasTags) cursor.take(cursor.uint(2));
    // HBase's write number, which Hudi leaves at zero.
    cursor.hadoopVint();
    if (wanted.has(key)) found.set(key, value);
  }
}
