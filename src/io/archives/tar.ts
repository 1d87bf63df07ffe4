// A tar has no index, but its files are asked for in any order. So one pass over it keeps the files in memory, as far
// as that is cheap.
import { brotliCompressSync, brotliDecompressSync, constants } from "node:zlib";
import { Parser } from "tar/parse";
import type { ReadEntry } from "tar/read-entry";
import { size } from "../../core/format.js";
import { type Bytes, GIB, KIB, MIB } from "../../core/units.js";
import { decode } from "../decode.js";
import { CutOffError, type File, type Folder } from "../entry.js";
import { chunksInRange, sequentialFile } from "../memory.js";
import { folderFromFiles } from "../tree.js";
import { archiveTooLarge, entryCounter, isMacOsMetadata, MOST_ENTRIES, tooManyFiles } from "./entries.js";
import { hasMoreEntries } from "./tar-count.js";

const LARGE: Bytes = 16 * MIB;
/**
 * This much of a large file is always kept in memory, so that recognising the file does not need another pass over the
 * tar.
 */
const HEAD: Bytes = MIB;
/** This many large files are not kept in memory. Each is read by another pass over the tar instead. */
const MOST_PASSES = 2;
/** Once this much is in memory, further content is compressed. Logs shrink twentyfold, at 600 MB/s. */
const MOST_UNPACKED: Bytes = 32 * MIB;
/** Once this much is in memory, further large files are not kept, and each needs another pass. */
const ROOM_FOR_LARGE: Bytes = 512 * MIB;
const MOST_HELD: Bytes = 2 * GIB;
/**
 * A tar that reaches one of these figures may be over a limit. A quick pass that keeps nothing checks that, before the
 * time and memory are spent.
 */
const LOOK_AHEAD_AT = { entries: 50_000, held: 128 * MIB };
const QUICKLY = { params: { [constants.BROTLI_PARAM_QUALITY]: 1 } };

/** A copy of `.hoodie` can have any name, and is known by its archived timeline and the metadata table's list of files. */
const IN_HOODIE = /\.hoodie\/|(?:^|\/)(?:\d+_\d+_\d+\.parquet$|metadata\/files\/)/;

/** Whether a file holds rows of a table. Few commands read those. */
const isDataFile = (path: string): boolean => /\.(parquet|orc)$|\.log\.\d+_/.test(path) && !IN_HOODIE.test(path);

export async function openTar(archive: File, readsRows = false): Promise<Folder> {
  const describe = entryCounter(archive);
  const files = new Map<string, File>();
  const folders: string[] = [];
  let content = new Content(archive, 0, 0);
  let [entries, held, heldOfSmall, heldOfRows] = [0, 0, 0, 0];
  // A pipe cannot be read a second time.
  const isPipe = archive.size === null;
  let hasLookedAhead = isPipe;
  let passes = isPipe ? 0 : MOST_PASSES;
  // Data files hardly shrink further, so they take about as much memory as they do room in the tar.
  const mayHoldTooManyRows = readsRows && (archive.size ?? 0) > MOST_HELD;
  let isWanted = (): boolean => false;
  const wishFor = (path: string, file: Content): typeof isWanted => {
    if (isDataFile(path)) return () => readsRows;
    if (file.size <= LARGE) return () => true;
    const room = passes-- > 0 ? 0 : ROOM_FOR_LARGE;
    return () => file.heldLength < HEAD || held < room;
  };
  for await (const { entry, chunk } of streamEntries(archive)) {
    if (chunk === "start") {
      const { path, type, linkpath = "" } = entry;
      const linked = type === "Link" ? files.get(linkpath) : undefined;
      const facts = describe(path, linked?.size ?? entry.size, entry.mtime?.getTime() ?? null);
      content = new Content(archive, entries++, entry.size);
      if (entries === LOOK_AHEAD_AT.entries && !isPipe && (await hasMoreEntries(archive, MOST_ENTRIES)))
        throw tooManyFiles(archive);
      isWanted = wishFor(path, content);
      if (type === "Directory") folders.push(path);
      else if (linked) files.set(path, { ...linked, ...facts });
      else if (type !== "Link") files.set(path, sequentialFile(facts, content.chunks.bind(content)));
    } else if (chunk !== "end" && isWanted() && isDataFile(entry.path)) {
      // Data files are kept as they are. They are compressed already, and they are read in ranges, each of which would
      // have to unpack all that comes before it.
      heldOfRows += content.hold(chunk, false);
    } else if (chunk !== "end" && isWanted()) {
      const taken = content.hold(chunk, held > MOST_UNPACKED);
      held += taken;
      if (content.size <= LARGE) heldOfSmall += taken;
    }
    refuseTooMuch(archive, held, heldOfRows);
    if (!hasLookedAhead && heldOfSmall + (mayHoldTooManyRows ? heldOfRows : 0) > LOOK_AHEAD_AT.held) {
      hasLookedAhead = true;
      await refuseTooMuchAhead(archive, readsRows);
    }
  }
  const walked = Array.from(files, ([path, file]) => ({ path, file }));
  return folderFromFiles(archive.location, walked, folders);
}

const isWorthPacking = (chunk: Buffer): boolean => chunk.length > 32 * KIB;

function refuseTooMuch(archive: File, ofSmall: Bytes, ofRows: Bytes): void {
  if (ofSmall > MOST_HELD) throw archiveTooLarge(archive, `${size(MOST_HELD)} of small files`);
  if (ofRows > MOST_HELD) throw archiveTooLarge(archive, `${size(MOST_HELD)} of data files`);
}

/** Adds up what would be held, and keeps nothing. It compresses one chunk in 16 to estimate how well small files shrink. */
async function refuseTooMuchAhead(archive: File, readsRows: boolean): Promise<void> {
  let [ofSmall, ofRows, chunks, ratio] = [0, 0, 0, 1];
  for await (const { entry, chunk } of streamEntries(archive)) {
    if (isDataFile(entry.path)) ofRows += readsRows && chunk === "start" ? entry.size : 0;
    else if (typeof chunk !== "string" && entry.size <= LARGE) {
      if (isWorthPacking(chunk) && chunks++ % 16 === 0)
        ratio = brotliCompressSync(chunk, QUICKLY).length / chunk.length;
      ofSmall += chunk.length * (isWorthPacking(chunk) ? ratio : 1);
    }
    refuseTooMuch(archive, ofSmall, ofRows);
  }
}

/** The bytes of one file in the tar. Its start is kept in memory, and any rest is read by another pass over the tar. */
class Content {
  readonly #held: { bytes: Buffer; isPacked: boolean }[] = [];
  heldLength: Bytes = 0;

  /** `index` is the entry's position in the tar. The path would not do, since a tar may hold one path twice. */
  constructor(
    readonly archive: File,
    readonly index: number,
    readonly size: Bytes,
  ) {}

  /** Keeps a chunk, and returns how many bytes of memory that took. */
  hold(chunk: Buffer, mayPack: boolean): Bytes {
    const isPacked = mayPack && isWorthPacking(chunk);
    const bytes = Buffer.from(isPacked ? brotliCompressSync(chunk, QUICKLY) : chunk);
    this.#held.push({ bytes, isPacked });
    this.heldLength += chunk.length;
    return bytes.length;
  }

  async *chunks(): AsyncIterable<Buffer> {
    for (const { bytes, isPacked } of this.#held) {
      yield isPacked ? brotliDecompressSync(bytes, { chunkSize: 256 * KIB }) : bytes;
    }
    if (this.heldLength < this.size)
      yield* chunksInRange(this.#byAnotherPass(), { start: this.heldLength, end: Infinity });
  }

  async *#byAnotherPass(): AsyncIterable<Buffer> {
    let index = -1;
    for await (const { chunk } of streamEntries(this.archive)) {
      if (chunk === "start") index++;
      else if (index < this.index) continue;
      else if (chunk === "end") return;
      else yield chunk;
    }
  }
}

interface Piece {
  entry: ReadEntry;
  chunk: "start" | Buffer | "end";
}

/**
 * Streams the entries of a tar. A cut-off tar is refused, because its missing files would look like files that the
 * table has lost.
 */
async function* streamEntries(archive: File): AsyncIterable<Piece> {
  const pieces: Piece[] = [];
  let broken = false;
  let ended = false;
  const parser = new Parser({
    filter: (path, entry) => !isMacOsMetadata(path) && "type" in entry && /File|Directory|^Link$/.test(entry.type),
    onReadEntry: (entry) => {
      pieces.push({ entry, chunk: "start" });
      entry.on("end", () => pieces.push({ entry, chunk: "end" }));
      entry.on("data", (chunk) => pieces.push({ entry, chunk }));
    },
    onwarn: () => {
      broken = true;
    },
  });
  parser.on("eof", () => {
    ended = true;
  });
  for await (const chunk of decode(archive)) {
    // Past the tar's end there is only padding, and then gzip's checksum of it all.
    if (!ended) parser.write(Buffer.from(chunk));
    yield* pieces.splice(0);
    if (broken) break;
  }
  if (broken || !ended)
    throw new CutOffError(`${archive.location} is a tar that is cut off or damaged. Copy it again.`);
}
