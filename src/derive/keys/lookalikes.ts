// Keys that Hudi rightly tells apart, but that a person takes for one: `42`, `42.0`, `0042` and `42 `.
// They arise when a source passes its ids through a float, a number or a fixed-width column.
import { compareText } from "../../core/collections.js";
import { count } from "../../core/format.js";
import type { Copy, KeyCount } from "./count.js";

export interface Lookalikes {
  keys: number;
  /** Two forms of one key, in the order in which they were last written. */
  example: [Copy, Copy];
}

/** The count must have compared the keys without their padding, in a table where no stored key repeats. */
export function lookalikesIn({ repeatedKeys, sample }: KeyCount): Lookalikes | null {
  const [earlier, later] = sample[0]?.copies.toSorted((a, b) => compareText(a.commit ?? "", b.commit ?? "")) ?? [];
  return earlier && later ? { keys: repeatedKeys, example: [earlier, later] } : null;
}

export function describeLookalikes({ keys, example }: Lookalikes): string {
  const oneHas = (padding: RegExp): boolean =>
    padding.test(example[0].storedKey) !== padding.test(example[1].storedKey);
  const padding = oneHas(/\.0\s*$/) ? "a final `.0`" : oneHas(/^\s|\s$/) ? "white space around it" : "leading zeros";
  return `${count(keys, "key is", "keys are")} stored in two forms, such as with and without ${padding}, which Hudi takes for different records.`;
}
