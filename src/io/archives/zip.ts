import { Readable } from "node:stream";
import { crc32 } from "node:zlib";
import yauzl from "yauzl";
import { describeError, InputError } from "../../core/errors.js";
import { type Bytes, MIB } from "../../core/units.js";
import { CutOffError, type File, type Folder, type Walked } from "../entry.js";
import { memoryFile, readWhole, sequentialFile } from "../memory.js";
import { folderFromFiles } from "../tree.js";
import { entryCounter, isMacOsMetadata, MOST_ENTRIES, tooManyFiles } from "./entries.js";

/** The library reads the directory a few bytes at a time, which on S3 would be a request each. */
const WINDOW: Bytes = 4 * MIB;

class WindowedReader extends yauzl.RandomAccessReader {
  #window = { start: 0, end: 0, bytes: Promise.resolve<Buffer>(Buffer.alloc(0)) };

  constructor(readonly file: File) {
    super();
  }

  override _readStreamForRange(start: number, end: number): Readable {
    return Readable.from(this.#chunks(start, end), { objectMode: false });
  }

  override read(
    into: Buffer,
    offset: number,
    length: number,
    start: number,
    done: (error: Error | null) => void,
  ): void {
    this.#small(start, start + length)
      .then((bytes) => bytes.copy(into, offset))
      .then((copied) => done(copied < length ? new Error("it ends too soon") : null), done);
  }

  async *#chunks(start: number, end: number): AsyncIterable<Buffer> {
    if (end - start <= WINDOW) yield await this.#small(start, end);
    else for await (const chunk of this.file.stream({ start, end })) yield Buffer.from(chunk);
  }

  async #small(start: number, end: number): Promise<Buffer> {
    if (start < this.#window.start || end > this.#window.end) {
      // Aligned, so that entries read in reverse also find their window.
      const from = start - (start % WINDOW);
      const range = { start: from, end: Math.max(from + WINDOW, end) };
      this.#window = { ...range, bytes: this.file.read(range) };
    }
    const window = this.#window;
    return (await window.bytes).subarray(start - window.start, end - window.start);
  }
}

/**
 * Opens a zip by its central directory, because the History Server writes each entry's size only after the entry's
 * data.
 */
export async function openZip(stored: File): Promise<Folder> {
  const archive = stored.size === null ? memoryFile(stored, await readWhole(stored)) : stored;
  const describe = entryCounter(archive);
  const files: Walked[] = [];
  const folders: string[] = [];
  try {
    const reader = new WindowedReader(archive);
    const zip = await yauzl.fromRandomAccessReaderPromise(reader, archive.size ?? 0, { autoClose: false });
    if (zip.entryCount > MOST_ENTRIES) throw tooManyFiles(archive);
    for await (const entry of zip.eachEntry()) {
      const path = entry.fileName;
      if (isMacOsMetadata(path)) continue;
      // Without Info-ZIP's timestamp field, an entry's time is in a zone that the archive does not name.
      const hasUtcTime = entry.extraFields.some(({ id }) => id === 0x5455 || id === 0x000a);
      const facts = describe(path, entry.uncompressedSize, hasUtcTime ? entry.getLastModDate().getTime() : null);
      if (path.endsWith("/")) folders.push(path);
      else files.push({ path, file: sequentialFile(facts, () => streamEntry(zip, entry, facts.location)) });
    }
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`${archive.location} is a zip that is cut off or damaged. Copy it again.`, { cause: error });
  }
  return folderFromFiles(archive.location, files, folders);
}

async function* streamEntry(zip: yauzl.ZipFile, entry: yauzl.Entry, location: string): AsyncIterable<Buffer> {
  if (entry.isEncrypted()) throw new InputError(`${location} is encrypted. Unpack the zip first.`);
  try {
    let checksum = 0;
    for await (const chunk of await zip.openReadStreamPromise(entry)) {
      checksum = crc32(chunk, checksum);
      yield chunk;
    }
    if (checksum !== entry.crc32) throw new Error("its checksum is wrong");
  } catch (error) {
    throw error instanceof InputError ? error : new CutOffError(`${location} is damaged: ${describeError(error)}`);
  }
}
