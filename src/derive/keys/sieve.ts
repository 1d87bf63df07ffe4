// Finds, in a fixed amount of memory, the pages of keys that share a hash with another key.
//
// Hashes are dealt into buckets by their first byte. When memory runs out, the last bucket is dropped, to be done in another pass
// over the table. An entry takes 8 bytes: 44 more bits of the hash, and the number of its page.
import { sum } from "../../core/collections.js";
import { InputError } from "../../core/errors.js";
import { HashFilter, type KeyHashes } from "../../readers/hudi/rows/key-page.js";

export const BUCKETS = 256;
const PAGE_BITS = 20;
/**
 * Page numbers wrap around after this value. Two pages then share a number, which causes some needless reading but no
 * wrong result.
 */
export const PAGE_MASK = 2 ** PAGE_BITS - 1;
const BLOCK_WORDS = 1024;

export const bucketOf = (high: number): number => high >>> 24;

export const tooManyKeys = (): InputError =>
  new InputError(
    "The table has more keys than one machine can compare. `hudi-rca table duplicates TABLE --sql` prints the query for Spark.",
  );

export interface Suspects {
  /** Holds the low 32 bits of every hash that came more than once. If it is `null`, every key has to be compared. */
  filter: HashFilter | null;
  /** Has a 1 for each page that holds a repeated hash. */
  pages: Uint8Array;
  /** For each bucket: how many hashes came more than once, and in how many rows. */
  hashes: Uint32Array;
  rows: Uint32Array;
  /** How many rows were hashed, whether or not their hash came more than once. */
  allRows: number;
}

/**
 * Marks every key as one to compare. The counts for each bucket are estimated from the buckets that were already
 * hashed.
 */
export function everyKey({ hashes, rows, allRows }: Suspects, firstBucket: number, endBucket: number): Suspects {
  const eachBucket = (total: number): Uint32Array =>
    new Uint32Array(BUCKETS).fill(1 + total / (endBucket - firstBucket));
  const distinct = allRows - sum(rows, Number) + sum(hashes, Number);
  return {
    filter: null,
    pages: new Uint8Array(PAGE_MASK + 1).fill(1),
    hashes: eachBucket(distinct),
    rows: eachBucket(allRows),
    allRows,
  };
}

export class Sieve {
  /** This pass covers the buckets from `firstBucket` up to, but not including, this one. */
  endBucket = BUCKETS;
  readonly #words: Int32Array;
  readonly #blocks: number[][] = Array.from({ length: BUCKETS }, () => []);
  /**
   * The position of each bucket's next entry. When it is a multiple of the block size, the bucket needs a new block.
   */
  readonly #next = new Int32Array(BUCKETS);
  readonly #freed: number[] = [];
  #used = 0;

  constructor(
    memory: ArrayBuffer,
    readonly firstBucket: number,
  ) {
    this.#words = new Int32Array(memory);
  }

  add({ high, low }: KeyHashes, page: number): void {
    const words = this.#words;
    const next = this.#next;
    for (let index = 0; index < high.length; index++) {
      const hash = high[index] as number;
      const bucket = bucketOf(hash);
      if (bucket < this.firstBucket || bucket >= this.endBucket) continue;
      let at = next[bucket] as number;
      if (at % BLOCK_WORDS === 0) at = this.#newBlock(bucket);
      if (at < 0) continue;
      words[at] = low[index] as number;
      words[at + 1] = (hash << PAGE_BITS) | (page & PAGE_MASK);
      next[bucket] = at + 2;
    }
  }

  /** Finds the hashes that came more than once. After this call the sieve's memory is free for other use. */
  suspects(): Suspects {
    const mostEntries = (Math.max(...this.#blocks.map(({ length }) => length)) * BLOCK_WORDS) / 2;
    const slots = new Int32Array(2 ** Math.ceil(Math.log2(2 * mostEntries + 1)));
    const suspects = {
      filter: new HashFilter(this.#used / 2),
      pages: new Uint8Array(PAGE_MASK + 1),
      hashes: new Uint32Array(BUCKETS),
      rows: new Uint32Array(BUCKETS),
      allRows: 0,
    };
    for (let bucket = this.firstBucket; bucket < this.endBucket; bucket++) this.#sift(bucket, slots.fill(0), suspects);
    return suspects;
  }

  /**
   * Looks for repeated hashes in one bucket. A slot holds the position of an entry plus one, and is made negative once
   * that entry's hash has come again.
   */
  #sift(bucket: number, slots: Int32Array, suspects: Suspects): void {
    const { filter, pages, hashes, rows } = suspects;
    const words = this.#words;
    const mask = slots.length - 1;
    const blocks = this.#blocks[bucket] ?? [];
    let [repeatedHashes, repeats] = [0, 0];
    for (const start of blocks) {
      const end = start === blocks.at(-1) ? (this.#next[bucket] as number) : start + BLOCK_WORDS;
      suspects.allRows += (end - start) / 2;
      for (let at = start; at < end; at += 2) {
        const low = words[at] as number;
        const rest = words[at + 1] as number;
        for (let slot = low & mask; ; slot = (slot + 1) & mask) {
          const held = slots[slot] as number;
          if (held === 0) {
            slots[slot] = at + 1;
            break;
          }
          const other = Math.abs(held) - 1;
          if (words[other] !== low || ((words[other + 1] as number) ^ rest) >>> PAGE_BITS !== 0) continue;
          repeats++;
          pages[rest & PAGE_MASK] = 1;
          if (held > 0) {
            repeatedHashes++;
            slots[slot] = -held;
            pages[(words[other + 1] as number) & PAGE_MASK] = 1;
            filter?.add(low);
          }
          break;
        }
      }
    }
    hashes[bucket] = repeatedHashes;
    rows[bucket] = repeatedHashes + repeats;
  }

  /**
   * Allocates a block for the bucket and returns its position. Returns -1 if this bucket itself had to be dropped to
   * make room.
   */
  #newBlock(bucket: number): number {
    while (this.#freed.length === 0 && this.#used + BLOCK_WORDS > this.#words.length) {
      if (--this.endBucket === this.firstBucket) throw tooManyKeys();
      for (const block of this.#blocks[this.endBucket]?.splice(0) ?? []) this.#freed.push(block);
    }
    if (bucket >= this.endBucket) return -1;
    const start = this.#freed.pop() ?? this.#used;
    this.#used = Math.max(this.#used, start + BLOCK_WORDS);
    this.#blocks[bucket]?.push(start);
    return start;
  }
}
