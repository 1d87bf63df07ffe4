// A hash table of record keys, in one fixed block of memory, that counts how often each key repeats.

import type { KeyPage } from "../../readers/hudi/rows/key-page.js";

export interface Repeats {
  /** Keys with more than one live row. */
  repeatedKeys: number;
  /** The rows of those keys, beyond the first of each. */
  extraRows: number;
  /** Pairs of partition and key with more than one live row. */
  repeatedInPartition: number;
  /** Keys that are live in more than one partition. */
  repeatedAcrossPartitions: number;
}

export const noRepeats = (): Repeats => ({
  repeatedKeys: 0,
  extraRows: 0,
  repeatedInPartition: 0,
  repeatedAcrossPartitions: 0,
});

/** An entry starts with these 32-bit words, and the bytes of its key follow them. */
const [HASH, LENGTH, LAST_PARTITION, FLAGS, HEADER_WORDS] = [0, 1, 2, 3, 4];
const [IS_REPEATED, IS_REPEATED_IN_LAST_PARTITION, IS_IN_SEVERAL_PARTITIONS] = [1, 2, 4];

/** Counts repeats exactly, by the bytes of each key. The rows of one partition must come together. */
export class KeyTally {
  readonly repeats = noRepeats();
  readonly #words: Int32Array;
  readonly #bytes: Uint8Array;
  /**
   * How many words at the start of the memory are the hash table's slots. A slot holds 0, or the position of an entry.
   */
  readonly #slots: number;
  #entries = 0;
  #end: number;

  /** About how much memory the keys take, with their slots. */
  static bytesFor = (keys: number, keyLength: number): number => keys * (keyLength + 4 * HEADER_WORDS + 20);

  constructor(memory: ArrayBuffer, expectedKeys: number) {
    this.#words = new Int32Array(memory);
    this.#bytes = new Uint8Array(memory);
    this.#slots = Math.min(
      2 ** Math.ceil(Math.log2(2 * expectedKeys + 64)),
      2 ** Math.floor(Math.log2(this.#words.length / 2)),
    );
    this.#end = this.#slots;
    this.#words.fill(0, 0, this.#slots);
  }

  /** Counts one row's key. Returns `false` when there is no room for another key. */
  add({ bytes, starts, ends }: KeyPage, index: number, hash: number, partition: number): boolean {
    const words = this.#words;
    const start = starts[index] as number;
    const length = (ends[index] as number) - start;
    let slot = hash & (this.#slots - 1);
    for (let entry = words[slot] as number; entry !== 0; entry = words[slot] as number) {
      if (
        words[entry + HASH] === hash &&
        words[entry + LENGTH] === length &&
        this.#holds(entry, bytes, start, length)
      ) {
        this.#countRepeat(entry, partition);
        return true;
      }
      slot = (slot + 1) & (this.#slots - 1);
    }
    const entry = this.#end;
    this.#end += HEADER_WORDS + ((length + 3) >>> 2);
    if (this.#end > words.length || ++this.#entries > 0.9 * this.#slots) return false;
    words[slot] = entry;
    words[entry + HASH] = hash;
    words[entry + LENGTH] = length;
    words[entry + LAST_PARTITION] = partition;
    words[entry + FLAGS] = 0;
    for (let at = 0, to = 4 * (entry + HEADER_WORDS); at < length; at++)
      this.#bytes[to + at] = bytes[start + at] as number;
    return true;
  }

  #holds(entry: number, bytes: Buffer, start: number, length: number): boolean {
    const stored = this.#bytes;
    for (let at = 0, from = 4 * (entry + HEADER_WORDS); at < length; at++)
      if (stored[from + at] !== bytes[start + at]) return false;
    return true;
  }

  #countRepeat(entry: number, partition: number): void {
    const flags = this.#words[entry + FLAGS] as number;
    this.repeats.extraRows++;
    if (!(flags & IS_REPEATED)) this.repeats.repeatedKeys++;
    if (this.#words[entry + LAST_PARTITION] === partition) {
      if (!(flags & IS_REPEATED_IN_LAST_PARTITION)) this.repeats.repeatedInPartition++;
      this.#words[entry + FLAGS] = flags | IS_REPEATED | IS_REPEATED_IN_LAST_PARTITION;
    } else {
      if (!(flags & IS_IN_SEVERAL_PARTITIONS)) this.repeats.repeatedAcrossPartitions++;
      this.#words[entry + FLAGS] = IS_REPEATED | IS_IN_SEVERAL_PARTITIONS;
      this.#words[entry + LAST_PARTITION] = partition;
    }
  }
}
