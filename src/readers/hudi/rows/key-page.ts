// Record keys as ranges of one buffer. Making a string of each key would take longer than everything else in a count.

/** Some thousands of keys, in the order of their rows. Key `i` is the UTF-8 from `starts[i]` up to `ends[i]`. */
export interface KeyPage {
  bytes: Buffer;
  starts: Uint32Array;
  ends: Uint32Array;
  /** `hashKeys` caches its result here. */
  hashes?: KeyHashes;
}

/** The two halves of a 64-bit hash of each key of a page. */
export interface KeyHashes {
  high: Int32Array;
  low: Int32Array;
}

export const keyAt = ({ bytes, starts, ends }: KeyPage, index: number): string =>
  bytes.toString("utf8", starts[index], ends[index]);

export function pageOfKeys(keys: readonly string[]): KeyPage {
  const text = keys.join("");
  const bytes = Buffer.from(text);
  const isAscii = bytes.length === text.length;
  const starts = new Uint32Array(keys.length);
  const ends = new Uint32Array(keys.length);
  for (let index = 0, at = 0; index < keys.length; index++) {
    const key = keys[index] as string;
    starts[index] = at;
    at += isAscii ? key.length : Buffer.byteLength(key);
    ends[index] = at;
  }
  return { bytes, starts, ends };
}

/** The page without the keys at these rising indexes. Their bytes are not copied. */
export function withoutKeys(page: KeyPage, indexes: number[]): KeyPage {
  function without<Values extends Uint32Array | Int32Array>(values: Values): Values {
    const kept = values.slice() as Values;
    for (const [gone, index] of indexes.entries()) kept.copyWithin(index - gone, index + 1, indexes[gone + 1]);
    return kept.subarray(0, values.length - indexes.length) as Values;
  }
  const { high, low } = hashKeys(page);
  return {
    bytes: page.bytes,
    starts: without(page.starts),
    ends: without(page.ends),
    hashes: { high: without(high), low: without(low) },
  };
}

export function hashKeys(page: KeyPage): KeyHashes {
  page.hashes ??= hashAll(page);
  return page.hashes;
}

/** Written out here because a library would cost a call and an object for each key. No result rests on a hash alone. */
function hashAll({ bytes, starts, ends }: KeyPage): KeyHashes {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const high = new Int32Array(starts.length);
  const low = new Int32Array(starts.length);
  for (let index = 0; index < starts.length; index++) {
    let at = starts[index] as number;
    const end = ends[index] as number;
    let first = (end - at) | 0;
    let second = 0x27d4eb2f;
    for (; at + 4 <= end; at += 4) {
      const word = view.getInt32(at, true);
      first = rotate(Math.imul(first ^ word, 0x9e3779b1), 15);
      second = rotate(Math.imul((second + word) | 0, 0x85ebca77), 13);
    }
    let tail = 0;
    for (; at < end; at++) tail = (tail << 8) | view.getUint8(at);
    first = avalanche(first ^ tail);
    second = avalanche((second + first + tail) | 0);
    high[index] = avalanche(first ^ rotate(second, 16));
    low[index] = second;
  }
  return { high, low };
}

const rotate = (word: number, bits: number): number => (word << bits) | (word >>> (32 - bits));

/** The last step of MurmurHash3, after which each bit depends on all the others. */
function avalanche(word: number): number {
  const once = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}

const MOST_FILTER_BITS = 2 ** 27;

/** A set of hashes that may answer yes for one that it lacks, about one time in 32, but never no for one that it has. */
export class HashFilter {
  readonly #words: Int32Array;
  readonly #mask: number;

  constructor(expectedHashes: number) {
    const bits = Math.min(2 ** Math.ceil(Math.log2(32 * (expectedHashes + 1))), MOST_FILTER_BITS);
    this.#words = new Int32Array(bits / 32);
    this.#mask = bits - 1;
  }

  static ofKeys(keys: readonly string[]): HashFilter {
    const filter = new HashFilter(keys.length);
    for (const hash of hashKeys(pageOfKeys(keys)).low) filter.add(hash);
    return filter;
  }

  add(hash: number): void {
    const word = (hash & this.#mask) >>> 5;
    this.#words[word] = (this.#words[word] as number) | (1 << hash);
  }

  mayHave(hash: number): boolean {
    return ((this.#words[(hash & this.#mask) >>> 5] as number) & (1 << hash)) !== 0;
  }
}
