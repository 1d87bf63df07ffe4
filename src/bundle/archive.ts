import { pipeline } from "node:stream/promises";
import { createGzip, gzipSync } from "node:zlib";
import { Header } from "tar";
import { InputError } from "../core/errors.js";
import { size } from "../core/format.js";
import { MIB } from "../core/units.js";

export interface ArchiveMember {
  name: string;
  content: Buffer;
}

/** Members are held in memory, packed. This is an event log of over 20 GB. */
const LARGEST_PACKED = 256 * MIB;
const BLOCK = 512;

export async function gzipped(text: AsyncIterable<string> | Iterable<string>): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  await pipeline(text, createGzip(), async (packed: AsyncIterable<Buffer>) => {
    for await (const chunk of packed) {
      bytes += chunk.length;
      if (bytes > LARGEST_PACKED)
        throw new InputError(`The bundle would pass ${size(LARGEST_PACKED)}. Give a shorter run.`);
      chunks.push(chunk);
    }
  });
  return Buffer.concat(chunks);
}

/** A gzipped tar whose headers name no owner and no time. */
export function archiveOf(members: ArchiveMember[]): Buffer {
  const blocks = members.flatMap(({ name, content }) => {
    const header = Buffer.alloc(BLOCK);
    new Header({ path: name, size: content.length, type: "File", mode: 0o644, mtime: new Date(0) }).encode(header, 0);
    return [header, content, Buffer.alloc(-content.length & (BLOCK - 1))];
  });
  return gzipSync(Buffer.concat([...blocks, Buffer.alloc(2 * BLOCK)]));
}
