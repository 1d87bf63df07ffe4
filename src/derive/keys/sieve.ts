// Finds, in a fixed amount of memory, the pages of keys that share a hash with another key.
//
// Hashes are dealt into buckets by their first byte. When memory runs out, the last bucket is dropped, to be done in another pass
// over the table. An entry takes 8 bytes: 44 more bits of the hash, and the number of its page.
import { sum } from "../../core/collections.js";
import { InputError } from "../../core/errors.js";
import { HashFilter, type KeyHashes } from "../../readers/hudi/rows/key-page.js";

export const BUCKETS = 256;
const PAGE_BITS = 20;
/** Pages beyond this number share theirs with earlier ones, which costs some needless reading and nothing else. */
export const PAGE_MASK = 2 ** PAGE_BITS - 1;
const BLOCK_WORDS = 1024;

export const bucketOf = (high: number): number => high >>> 24;

export const tooManyKeys = (): InputError =>
  new InputError(
    "The table has more keys than one machine can compare. `hudi-rca table duplicates TABLE --sql` prints the query for Spark.",
  );

export interface Suspects {
  /** Has the low half of every hash that came more than once. `null` makes every key a suspect. */
  filter: HashFilter | null;
  /** 1 for each page that holds such a hash. */
  pages: Uint8Array;
  /** For each bucket: how many hashes came more than once, and in how many rows. */
  hashes: Uint32Array;
  rows: Uint32Array;
  /** The rows that were sifted, whether their hashes came again or not. */
  allRows: number;
}

/** Makes a suspect of every key, with the numbers in each bucket estimated from the buckets that were sifted. */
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
  /** Where each bucket's next entry goes. At a multiple of the block size, it needs a new block. */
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

  /** After this the memory is free for other use. */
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

  /** A slot holds one more than the place of an entry, and turns negative once that entry's hash has come again. */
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

  /** The start of a block for the bucket, or -1 if the bucket itself was dropped to make room. */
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
