// Reads local files quickly, in ranges or in large chunks.
import { closeSync, fstatSync, openSync, read, readSync } from "node:fs";
import { promisify } from "node:util";
import { type Bytes, MIB } from "../core/units.js";
import type { Range } from "./entry.js";

/** Chunks are this large because handing one over between threads costs about 0.1 ms. */
const CHUNK: Bytes = 4 * MIB;
/** A large buffer starts 16 bytes into a page, and on AMD Zen the kernel copies to there four times more slowly. */
const PADDING: Bytes = 64;

const readAsync = promisify(read);
export const paddedBuffer = (length: Bytes): Buffer => Buffer.allocUnsafe(PADDING + length).subarray(PADDING);

/** Reads a range of a file into one buffer. The buffer is shorter than the range if the file ends first. */
export function readRange(path: string, { start, end }: Range): Buffer {
  const descriptor = openSync(path, "r");
  try {
    const buffer = paddedBuffer(Math.max(0, Math.min(end, fstatSync(descriptor).size) - start));
    return buffer.subarray(0, readSync(descriptor, buffer, 0, buffer.length, start));
  } finally {
    closeSync(descriptor);
  }
}

/** An open file's bytes. Past the first chunk, another thread fills one buffer while the caller works on the other. */
export async function* readChunks(descriptor: number, range: Range): AsyncIterable<Buffer> {
  const { start } = range;
  const end = Math.min(range.end, fstatSync(descriptor).size);
  const lengthFrom = (at: Bytes): Bytes => Math.max(0, Math.min(CHUNK, end - at));
  let current = paddedBuffer(lengthFrom(start));
  let spare: Buffer | undefined;
  let length = readSync(descriptor, current, 0, current.length, start);
  for (let at = start + length; length === CHUNK; at += length) {
    spare ??= paddedBuffer(CHUNK);
    const next = readAsync(descriptor, spare, 0, lengthFrom(at), at);
    next.catch(() => {});
    try {
      yield current;
    } finally {
      // Wait for the read even when the caller stops early, because the file must not be closed while it is being read.
      length = (await next).bytesRead;
    }
    [current, spare] = [spare, current];
  }
  if (length > 0) yield current.subarray(0, length);
}
