// A word of a known message stands beside the words that it has in that message, and a value does not. So redaction
// looks at pairs of neighbours. The lists of pairs are made, and texts are judged, with these same definitions.

/** Stands in a pair for a number, or for whatever a message fills in. */
export const FILLED_IN = "#";

/** A word, perhaps with hyphens or an apostrophe, or a number. */
const TERM = /[A-Za-z][A-Za-z\d]*(?:['’-][A-Za-z]+)*|\d[\d.,]*|\{\}|%[sd]|\$\{[^{}]*\}|\{[\w|]*\}|<\w+>/g;
/** What may stand between the two words of a pair. */
export const BETWEEN = String.raw`[,.:;)]{0,2}\s{1,4}[(\[]?`;
const IS_BETWEEN = new RegExp(`^${BETWEEN}$`);

export const toTerm = (word: string): string =>
  /^[A-Za-z]/.test(word) ? word.toLowerCase().replace("’", "'") : FILLED_IN;

/** The pairs of neighbours in a text, each as `first second` in lower case. */
export function pairsIn(text: string): string[] {
  const pairs: string[] = [];
  let [last, end] = ["", 0];
  for (const { 0: word, index } of text.matchAll(TERM)) {
    const term = toTerm(word);
    if (last && IS_BETWEEN.test(text.slice(end, index)) && (last !== FILLED_IN || term !== FILLED_IN))
      pairs.push(`${last} ${term}`);
    [last, end] = [term, index + word.length];
  }
  return pairs;
}

/** One line for each first word, followed by all its second words. */
export function storedPairs(pairs: Iterable<string>): string {
  const lines = new Map<string, string>();
  for (const pair of [...new Set(pairs)].sort()) {
    const [first = "", second] = pair.split(" ");
    lines.set(first, `${lines.get(first) ?? first} ${second}`);
  }
  return `${[...lines.values()].join("\n")}\n`;
}

export type PairTest = (first: string, second: string) => boolean;

/** Gives the test for a pair. A line is split only when its first word is asked for. */
export function pairTest(stored: string): PairTest {
  const lines = new Map<string, string | Set<string>>();
  for (const line of stored.split("\n")) {
    const [first = ""] = line.split(" ", 1);
    lines.set(first, `${lines.get(first) ?? ""}${line.slice(first.length)}`);
  }
  return (first, second) => {
    const line = lines.get(first);
    if (typeof line !== "string") return line?.has(second) ?? false;
    const seconds = new Set(line.trim().split(" "));
    lines.set(first, seconds);
    return seconds.has(second);
  };
}
