// Counts the keys of a snapshot exactly, in a fixed amount of memory.
// A first scan hashes every key. A second reads only the pages in which a hash came twice, and compares those keys themselves.
import { sum } from "../../core/collections.js";
import { type Bytes, MIB } from "../../core/units.js";
import { hashKeys, type KeyPage, keyAt } from "../../readers/hudi/rows/key-page.js";
import { KeyTally, noRepeats, type Repeats } from "./key-tally.js";
import { withoutPadding } from "./padding.js";
import type { KeyScanner } from "./scan.js";
import { BUCKETS, bucketOf, everyKey, PAGE_MASK, Sieve, type Suspects, tooManyKeys } from "./sieve.js";
import type { LiveSlice } from "./snapshot.js";
import type { Spelling } from "./spelling.js";

/** This is enough for 25 million keys in one pass. The operating system allocates only the part that is used. */
const MEMORY: Bytes = 196 * MIB;
/**
 * About this many rows of repeated keys are kept, to find out why they repeat. When there are more, the keys to keep
 * are sampled by their hash.
 */
const MOST_SAMPLED_ROWS = 60_000;
const MOST_COPIES_OF_KEY = 100;

/** One live row of a key that repeats. */
export interface Copy {
  storedKey: string;
  slice: LiveSlice;
  /** See `LiveKeys.commitAt`. */
  commit: string | null;
}

export interface RepeatedKey {
  key: string;
  rows: number;
  /** The key's rows. If it has very many, only those in the newest and the oldest partitions are kept. */
  copies: Copy[];
}

export interface KeyCount extends Repeats {
  rows: number;
  /** How many rows have a key that `Spelling` had to rewrite into its standard form. */
  respelledRows: number;
  /** The rows whose key has white space or zeros around it. */
  paddedRows: number;
  /** Every repeated key, or a sample of them. */
  sample: RepeatedKey[];
}

export interface CountOptions {
  spelling: Pick<Spelling, "plainPage">;
  /** Whether two spellings of a key count as one key. */
  joinsSpellings: boolean;
  memory?: Bytes | undefined;
}

export async function countKeys(slices: LiveSlice[], scanner: KeyScanner, options: CountOptions): Promise<KeyCount> {
  const memory = new ArrayBuffer(options.memory ?? MEMORY);
  for (;;) {
    const count = await new KeyCounter(slices, scanner, options, memory).run();
    if (count) return count;
  }
}

interface SliceFacts {
  rows: number;
  respelledRows: number;
  paddedRows: number;
  /** Maps each page of keys in the slice to the number that the sieve knows it by. */
  pages: Map<number, number>;
}

class KeyCounter {
  readonly #facts = new Map<LiveSlice, SliceFacts>();
  readonly #repeats = noRepeats();
  readonly #sample: RepeatedKey[] = [];
  #pages = 0;
  #longestKeys = 0;

  constructor(
    readonly slices: LiveSlice[],
    readonly scanner: KeyScanner,
    readonly options: CountOptions,
    readonly memory: ArrayBuffer,
  ) {}

  /**
   * Returns `null` if a slice became unreadable after its rows were counted. The count must then start again without
   * that slice.
   */
  async run(): Promise<KeyCount | null> {
    let unreadAtFirst: number | undefined;
    for (let first = 0; first < BUCKETS; ) {
      const sieve = await this.#hashAll(first);
      unreadAtFirst ??= this.scanner.unread.size;
      const suspects = sieve.suspects();
      // When a few keys fill many rows, comparing all the keys takes fewer scans than hashing the remaining buckets
      // first.
      const all = everyKey(suspects, first, sieve.endBucket);
      const passesLeft = Math.ceil((BUCKETS - sieve.endBucket) / (sieve.endBucket - first));
      const comparesAll = this.#scansFor(sum(all.hashes.subarray(first), Number)) <= 2 * passesLeft;
      const end = comparesAll ? BUCKETS : sieve.endBucket;
      await this.#confirm(comparesAll ? all : suspects, first, end);
      if (this.scanner.unread.size > unreadAtFirst) return null;
      first = end;
    }
    const read = [...this.#facts].flatMap(([slice, facts]) => (this.scanner.unread.has(slice) ? [] : facts));
    const [rows, respelledRows] = [sum(read, (facts) => facts.rows), sum(read, (facts) => facts.respelledRows)];
    const paddedRows = sum(read, (facts) => facts.paddedRows);
    return { rows, respelledRows, paddedRows, ...this.#repeats, sample: this.#sample };
  }

  async #hashAll(firstBucket: number): Promise<Sieve> {
    const sieve = new Sieve(this.memory, firstBucket);
    await this.scanner.scan(
      this.slices,
      () => ({}),
      (slice, { page, keys }) => {
        const facts = this.#facts.get(slice) ?? { rows: 0, respelledRows: 0, paddedRows: 0, pages: new Map() };
        this.#facts.set(slice, facts);
        if (!facts.pages.has(page)) {
          facts.pages.set(page, this.#pages++ & PAGE_MASK);
          facts.rows += keys.starts.length;
          facts.respelledRows += this.options.spelling.plainPage(keys).respelled;
          facts.paddedRows += withoutPadding(keys).respelled;
          this.#longestKeys = Math.max(this.#longestKeys, (keys.ends[0] ?? 0) - (keys.starts[0] ?? 0));
        }
        sieve.add(hashKeys(this.#compared(keys)), facts.pages.get(page));
      },
    );
    return sieve;
  }

  #compared(keys: KeyPage): KeyPage {
    return this.options.joinsSpellings ? this.options.spelling.plainPage(keys).keys : keys;
  }

  /** How many scans are needed to compare this many keys, given that only some of them fit in memory at a time. */
  #scansFor(keys: number): number {
    return Math.ceil(KeyTally.bytesFor(keys, this.#longestKeys) / this.memory.byteLength);
  }

  /**
   * Compares the keys whose hash came more than once in a range of buckets. It splits the range until each part fits in
   * memory.
   */
  async #confirm(suspects: Suspects, first: number, end: number, fewestParts = 1): Promise<void> {
    const hashesIn = (from: number, to: number): number => sum(suspects.hashes.subarray(from, to), Number);
    const parts = Math.max(fewestParts, this.#scansFor(hashesIn(first, end)));
    const step = Math.ceil((end - first) / parts);
    for (let from = first; from < end; from += step) {
      const to = Math.min(from + step, end);
      if (hashesIn(from, to) === 0 || (await this.#tally(suspects, from, to, hashesIn(from, to)))) continue;
      if (to - from === 1) throw tooManyKeys();
      await this.#confirm(suspects, from, to, 2);
    }
  }

  async #tally({ filter, pages, rows }: Suspects, first: number, end: number, hashes: number): Promise<boolean> {
    const tally = new KeyTally(this.memory, hashes);
    const rowsToKeep = Math.min(sum(rows.subarray(first, end), Number), hashes * MOST_COPIES_OF_KEY);
    const sampledBelow = (2 ** 32 * MOST_SAMPLED_ROWS * (end - first)) / (rowsToKeep * BUCKETS);
    const sample = new Map<string, RepeatedKey>();
    const isSuspect = (slice: LiveSlice, page: number): boolean =>
      pages[this.#facts.get(slice)?.pages.get(page) ?? -1] === 1;
    const slices = this.slices.filter((slice) =>
      [...(this.#facts.get(slice)?.pages.keys() ?? [])].some((page) => isSuspect(slice, page)),
    );
    const partitions = new Map(slices.map(({ group }, index) => [group.partition, index]));
    let fits = true;
    await this.scanner.scan(
      slices,
      (slice) => ({ withCommits: true, wantsPage: (page) => isSuspect(slice, page) }),
      (slice, live) => {
        if (!isSuspect(slice, live.page)) return true;
        const keys = this.#compared(live.keys);
        const { high, low } = hashKeys(keys);
        const partition = partitions.get(slice.group.partition) ?? 0;
        for (let index = 0; index < low.length && fits; index++) {
          const hash = low[index] as number;
          const bucket = bucketOf(high[index] as number);
          if (bucket < first || bucket >= end || filter?.mayHave(hash) === false) continue;
          fits = tally.add(keys, index, hash, partition);
          if (hash >>> 0 >= sampledBelow) continue;
          const key = keyAt(keys, index);
          addCopy(sample, key, {
            storedKey: keys === live.keys ? key : keyAt(live.keys, index),
            slice,
            commit: live.commitAt(index),
          });
        }
        return fits;
      },
    );
    if (!fits) return false;
    for (const name of Object.keys(tally.repeats) as (keyof Repeats)[]) this.#repeats[name] += tally.repeats[name];
    for (const each of sample.values()) if (each.rows > 1) this.#sample.push(each);
    return true;
  }
}

function addCopy(sample: Map<string, RepeatedKey>, key: string, copy: Copy): void {
  const known = sample.get(key);
  if (!known) sample.set(key, { key, rows: 1, copies: [copy] });
  else {
    const half = MOST_COPIES_OF_KEY / 2;
    known.copies[known.rows < half ? known.rows : half + (known.rows % half)] = copy;
    known.rows++;
  }
}
