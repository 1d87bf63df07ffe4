import { readFileSync } from "node:fs";
import { pipeline } from "node:stream/promises";
import { createGzip, gzipSync, type ZlibOptions } from "node:zlib";
import { unzipSync, zipSync } from "fflate";
import { Header, list } from "tar";
import { Refusal } from "../core/errors.js";
import { size } from "../core/format.js";
import { MIB } from "../core/units.js";

export interface ArchiveMember {
  name: string;
  content: Buffer;
}

/** The limit exists because a bundle's files are held in memory, compressed. */
const LARGEST_PACKED = 512 * MIB;
const BLOCK = 512;

/** Compresses a text. Once the result has more than `most` bytes, the call is refused with the `reason`. */
export async function gzipped(
  text: AsyncIterable<string | Buffer> | Iterable<string>,
  { most = LARGEST_PACKED, reason = `The bundle would pass ${size(LARGEST_PACKED)}.` } = {},
): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  // With room for several batches, zlib compresses one on its own thread while the next is made.
  const gzip = createGzip({ chunkSize: MIB / 4, writableHighWaterMark: 4 * MIB } as ZlibOptions);
  await pipeline(text, gzip, async (packed: AsyncIterable<Buffer>) => {
    for await (const chunk of packed) {
      bytes += chunk.length;
      if (bytes > most) throw new Refusal(`${reason} Give a shorter run.`);
      chunks.push(chunk);
    }
  });
  return Buffer.concat(chunks);
}

export type ArchiveFormat = "tgz" | "tar" | "zip";

/** The archive names no owner and no real time. */
export function packArchive(members: ArchiveMember[], format: ArchiveFormat = "tgz"): Uint8Array {
  if (format === "zip") return packZip(members);
  return format === "tar" ? packTar(members) : gzipSync(packTar(members));
}

/** The large members are compressed already. The manifest stays readable, which is how a bundle is recognised. */
function packZip(members: ArchiveMember[]): Uint8Array {
  const files = Object.fromEntries(members.map(({ name, content }) => [name, content]));
  // A zip's times are local, and begin in 1980.
  return zipSync(files, { level: 0, mtime: new Date(1980, 0, 2) });
}

function packTar(members: ArchiveMember[]): Buffer {
  const blocks = members.flatMap(({ name, content }) => {
    const header = Buffer.alloc(BLOCK);
    new Header({ path: name, size: content.length, type: "File", mode: 0o644, mtime: new Date(0) }).encode(header, 0);
    return [header, content, Buffer.alloc(-content.length & (BLOCK - 1))];
  });
  return Buffer.concat([...blocks, Buffer.alloc(2 * BLOCK)]);
}

const OWN_MEMBER = /^(?:manifest|report|(?:event-log|log|table|text)-\d+)\.(?:md|txt|jsonl?)(?:\.gz)?$/;

/** Whether somebody has added a file to the bundle at this path. One that cannot be listed may hold anything. */
export function holdsOtherFiles(path: string): boolean {
  const names: string[] = [];
  try {
    const bytes = readFileSync(path);
    // The filter notes each name, and lets nothing be unpacked.
    if (bytes.toString("latin1", 0, 2) === "PK") unzipSync(bytes, { filter: ({ name }) => !names.push(name) });
    else list({ file: path, sync: true, onReadEntry: (entry) => names.push(entry.path) });
  } catch {
    return true;
  }
  return !names.every((name) => OWN_MEMBER.test(name));
}
