// The index's file: a table of offsets, then shards of Brotli-packed JSON. A look-up unpacks only the shard of its key.
import { closeSync, openSync, readSync } from "node:fs";
import { brotliDecompressSync } from "node:zlib";
import { memoize } from "../../core/collections.js";

/** With this many, a shard unpacks to about 50 kB, and a trace of 40 classes costs a few milliseconds. */
export const SHARDS = 512;
export const OFFSET_BYTES = 4;

export function shardFor(key: string): number {
  let hash = 0;
  for (let at = 0; at < key.length; at++) hash = (Math.imul(hash, 31) + key.charCodeAt(at)) >>> 0;
  // The long list of messages has the first shard to itself, so that no other look-up pays for it.
  return key === "messages" ? 0 : 1 + (hash % (SHARDS - 1));
}

function readRange(path: string, start: number, length: number): Buffer {
  const [bytes, file] = [Buffer.alloc(length), openSync(path, "r")];
  try {
    readSync(file, bytes, 0, length, start);
    return bytes;
  } finally {
    closeSync(file);
  }
}

/** Opens the index's file, and returns a function that looks up the value stored under a key. */
export function openPack(path: string): <T>(key: string) => T | undefined {
  const offsets = readRange(path, 0, (SHARDS + 1) * OFFSET_BYTES);
  const shard = memoize((index: number): Map<string, unknown> => {
    const start = offsets.readUInt32BE(index * OFFSET_BYTES);
    const end = offsets.readUInt32BE((index + 1) * OFFSET_BYTES);
    return new Map(JSON.parse(brotliDecompressSync(readRange(path, start, end - start)).toString()));
  });
  return <T>(key: string) => shard(shardFor(key)).get(key) as T | undefined;
}
