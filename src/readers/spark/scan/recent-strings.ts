import { mixHash } from "../../../core/collections.js";
import type { Lines } from "./digest.js";

const BITS = 13;
const WORD = 4;

export interface RecentString {
  length: number;
  /** Its bytes in fours, from the end backwards. The last four may reach into the key before the string. */
  words: number[];
  value: string;
  /** Its id among the tape's texts, or 0 until a record needs one. */
  id: number;
}

/** Hosts, executor ids and names recur, and comparing a few words costs far less than decoding them. */
export class RecentStrings {
  readonly #byHash: RecentString[] = new Array(1 << BITS).fill({ length: 0, words: [0], value: "", id: 0 });

  /** Decodes the JSON string from `start` to `end`, quotes included. `null` if those bytes are not a valid one. */
  decode(lines: Lines, start: number, end: number): RecentString | null {
    const { view } = lines;
    let hash = 0;
    for (let at = end; at > start; at -= WORD) hash = mixHash(hash, view.getInt32(at - WORD, true));
    const slot = hash >>> (32 - BITS);
    const known = this.#byHash[slot] as RecentString;
    let differences = known.length ^ (end - start);
    for (let at = end, word = 0; differences === 0 && at > start; at -= WORD) {
      differences = view.getInt32(at - WORD, true) ^ (known.words[word++] as number);
    }
    return differences === 0 ? known : this.#add(slot, lines, start, end);
  }

  #add(slot: number, { bytes, view }: Lines, start: number, end: number): RecentString | null {
    const words: number[] = [];
    for (let at = end; at > start; at -= WORD) words.push(view.getInt32(at - WORD, true));
    try {
      this.#byHash[slot] = {
        length: end - start,
        words,
        value: JSON.parse(bytes.toString("utf8", start, end)),
        id: 0,
      };
      return this.#byHash[slot];
    } catch {
      return null;
    }
  }
}
