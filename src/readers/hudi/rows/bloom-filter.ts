// The bloom filter of record keys in a base file's footer, as Hudi's `SimpleBloomFilter` and
// `HoodieDynamicBoundedBloomFilter` store it: a header, and then one bit array or a list of them.
import { Cursor } from "../../../io/cursor.js";
import type { ParquetFile } from "./parquet-file.js";

const VERSION = 0xffffffff;
const MURMUR = 1;
const MOST_HASHES = 100;

/** `false` only if the file has a filter of a known kind, and that filter lacks the key. */
export function mayHoldKey({ properties }: ParquetFile, key: string): boolean {
  const stored = properties.get("org.apache.hudi.bloomfilter");
  if (!stored) return true;
  const cursor = new Cursor(Buffer.from(stored, "base64"));
  let filters = 1;
  if (properties.get("hoodie_bloom_filter_type_code") === "DYNAMIC_V0") {
    cursor.take(21); // A header like that of each filter, and two counts of keys.
    filters = cursor.uint(4);
  }
  const bytes = Buffer.from(key);
  for (; filters > 0; filters--) {
    const [version, hashes, hashType, bits] = [cursor.uint(4), cursor.uint(4), cursor.uint(1), cursor.uint(4)];
    if (version !== VERSION || hashType !== MURMUR || hashes > MOST_HASHES) return true;
    const array = cursor.take(Math.ceil(bits / 8));
    let hash = 0;
    const isNextBitSet = (): boolean => {
      hash = murmur2(bytes, hash);
      const bit = Math.abs(hash % bits);
      return ((array[bit >> 3] ?? 0) & (1 << (bit & 7))) !== 0;
    };
    if (Array.from({ length: hashes }).every(isNextBitSet)) return true;
  }
  return false;
}

/** Hadoop's variant, which takes the last bytes as signed and in the opposite order to other libraries. */
function murmur2(bytes: Buffer, seed: number): number {
  const mix = (word: number): number => Math.imul(word, 0x5bd1e995);
  const left = bytes.length % 4;
  let hash = seed ^ bytes.length;
  for (let at = 0; at < bytes.length - left; at += 4) {
    const word = mix(bytes.readInt32LE(at));
    hash = mix(hash) ^ mix(word ^ (word >>> 24));
  }
  for (let back = left; back > 0; back--) hash ^= bytes.readInt8(bytes.length - back) << (8 * (back - 1));
  if (left > 0) hash = mix(hash);
  hash = mix(hash ^ (hash >>> 13));
  return hash ^ (hash >>> 15);
}
