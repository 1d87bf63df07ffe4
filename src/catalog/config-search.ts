// Guesses which key or word was meant by one that is misspelled.
import { distance } from "fastest-levenshtein";
import { minBy } from "../core/collections.js";
import { keyNames } from "./config-keys.js";

/** Names are cut to this length, which is longer than any key, to bound the cost of a comparison. */
const LONGEST_NAME = 200;

const splitWords = (name: string): string[] => name.toLowerCase().split(/[^a-z0-9]+/);

/** The candidate that is closest to the word, if it differs by at most `slips` typing mistakes. */
export function closestWord(word: string, candidates: readonly string[], slips: number): string | null {
  const typed = word.slice(0, LONGEST_NAME).toLowerCase();
  const near = candidates.filter((candidate) => Math.abs(candidate.length - typed.length) <= slips);
  const closest = minBy(near, (candidate) => distance(typed, candidate.toLowerCase()));
  return closest !== undefined && distance(typed, closest.toLowerCase()) <= slips ? closest : null;
}

/**
 * Returns a function that guesses which key was meant: one that differs by a few letters, or that has the same words in
 * another order.
 */
export function keyGuesser(names: readonly string[] = keyNames()): (typed: string) => string | null {
  const worded = names.map((name) => ({ name, words: new Set(splitWords(name)) }));
  return (typed) => {
    const words = new Set(splitWords(typed.slice(0, LONGEST_NAME)));
    const shared = (other: Set<string>): number => [...words].filter((word) => other.has(word)).length;
    const sameWords = worded.find((key) => key.words.size === words.size && shared(key.words) === words.size);
    const misspelled = sameWords?.name ?? closestWord(typed, names, typed.length > 30 ? 3 : 2);
    if (misspelled !== null || words.size < 3) return misspelled;
    // The user may have left words out, as in `upsert.parallelism`. That is accepted only when a single key has the
    // fewest extra words.
    const longer = worded.filter((key) => shared(key.words) === words.size);
    const closest = [1, 2].map((extra) => longer.filter((key) => key.words.size === words.size + extra));
    const [only, other] = closest.find(({ length }) => length > 0) ?? [];
    return only && !other ? only.name : null;
  };
}
