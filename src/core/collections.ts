import { Trie } from "./trie.js";

export function sum<T>(items: Iterable<T>, value: (item: T) => number): number {
  let total = 0;
  for (const item of items) total += value(item);
  return total;
}

export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** Maps the items, and leaves out those that give nothing. On a long list it is several times faster than `flatMap`. */
export function filterMap<T, U>(items: Iterable<T>, map: (item: T) => U | null | undefined): U[] {
  const results: U[] = [];
  for (const item of items) {
    const result = map(item);
    if (result !== null && result !== undefined) results.push(result);
  }
  return results;
}

/** The first item with the greatest value. */
export function maxBy<T>(items: Iterable<T>, value: (item: T) => number): T | undefined {
  let best: T | undefined;
  let greatest = -Infinity;
  for (const item of items) {
    const candidate = value(item);
    if (best === undefined || candidate > greatest) {
      best = item;
      greatest = candidate;
    }
  }
  return best;
}

export function minBy<T>(items: Iterable<T>, value: (item: T) => number): T | undefined {
  return maxBy(items, (item) => -value(item));
}

export function unique<T>(items: Iterable<T>): T[] {
  return [...new Set(items)];
}

/** For `filter`: drops the `false`, `null`, `undefined`, `0` and `""` that conditional list items leave. */
export function present<T>(item: T | false | null | undefined | 0 | ""): item is T {
  return Boolean(item);
}

/**
 * The quantile `q` of sorted values. Like Spark's History Server, it picks one of the values and does not interpolate.
 */
export function quantile(sorted: ArrayLike<number>, q: number): number | null {
  return sorted[Math.min(Math.floor(q * sorted.length), sorted.length - 1)] ?? null;
}

/** The middle value, or for an even count the mean of the two in the middle. */
export function median(values: Iterable<number>): number | null {
  const sorted = Float64Array.from(values).sort();
  const [lower, upper] = [sorted[(sorted.length - 1) >> 1], sorted[sorted.length >> 1]];
  return lower === undefined || upper === undefined ? null : (lower + upper) / 2;
}

/** Orders by code unit, so that output is the same in every locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/**
 * V8 hashes a string that is longer than this by its length alone, so filling a map with such strings takes quadratic
 * time.
 */
export const LONGEST_HASHED = 16_383;

/** Wraps `compute` so that it runs once for each distinct key, and later calls get the stored result. */
export function memoize<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const results = new Map<unknown, Value>();
  const longTexts = new Trie<never>();
  return (key) => {
    const place = typeof key === "string" && key.length > LONGEST_HASHED ? trieNodeForText(key, longTexts) : key;
    const known = results.get(place);
    if (known !== undefined || results.has(place)) return known as Value;
    const value = compute(key);
    results.set(place, value);
    return value;
  };
}

function trieNodeForText(text: string, root: Trie<never>): Trie<never> {
  let node = root;
  for (let at = 0; at < text.length; at += LONGEST_HASHED) node = node.at(text.slice(at, at + LONGEST_HASHED));
  return node;
}

/** Mixes one more 32-bit number into a hash, by Knuth's multiplicative method. Its high bits are the best mixed. */
export const mixHash = (hash: number, value: number): number => Math.imul(hash ^ value, 0x9e3779b1);
