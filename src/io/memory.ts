// Files whose content is in memory or comes from a stream, and helpers that read a stream into memory.
import { InputError } from "../core/errors.js";
import { size } from "../core/format.js";
import { type Bytes, type EpochMs, GIB } from "../core/units.js";
import type { File, Range } from "./entry.js";

export interface FileFacts {
  name: string;
  location: string;
  size: Bytes | null;
  modified: EpochMs | null;
}

export function memoryFile(facts: Omit<FileFacts, "size">, content: Buffer): File {
  const slice = (range?: Range): Buffer => content.subarray(range?.start, range?.end);
  return {
    ...facts,
    kind: "file",
    size: content.length,
    read: async (range) => slice(range),
    stream: async function* (range) {
      yield slice(range);
    },
  };
}

/** Makes a file that can only be read from its start. Reading a range therefore also reads all that comes before it. */
export function sequentialFile(facts: FileFacts, fromStart: () => AsyncIterable<Buffer>): File {
  const stream = (range?: Range): AsyncIterable<Buffer> => (range ? chunksInRange(fromStart(), range) : fromStart());
  return { ...facts, kind: "file", stream, read: async (range) => concatChunks(stream(range)) };
}

export async function* chunksInRange(chunks: AsyncIterable<Buffer>, { start, end }: Range): AsyncIterable<Buffer> {
  let at = 0;
  for await (const chunk of chunks) {
    if (at + chunk.length > start) yield chunk.subarray(Math.max(0, start - at), end - at);
    at += chunk.length;
    if (at >= end) return;
  }
}

/** All of a file, unless it is too large to hold. */
export async function readWhole(file: File, most: Bytes = GIB): Promise<Buffer> {
  const bytes =
    (file.size ?? 0) > most ? null : await file.read(file.size === null ? { start: 0, end: most + 1 } : undefined);
  if (!bytes || bytes.length > most) throw tooLargeToHold(file, most);
  return bytes;
}

export const tooLargeToHold = ({ location }: File, most: Bytes): InputError =>
  new InputError(`${location} is larger than ${size(most)}, the most that is read whole`);

/** Copies each chunk as it comes, since a stream may use its buffer again. */
export async function concatChunks(chunks: AsyncIterable<Buffer>): Promise<Buffer> {
  const copies: Buffer[] = [];
  for await (const chunk of chunks) copies.push(Buffer.from(chunk));
  return Buffer.concat(copies);
}
