import { memoize, mixHash } from "../../core/collections.js";
import { asString, NO_ITEMS } from "../../core/json.js";
import { Trie } from "../../core/trie.js";
import type { Rdd } from "./model.js";
import type { EventRecord } from "./record.js";
import { RDD, RECORD } from "./record-layout.js";
import { nameOfScope } from "./scope.js";
import type { SharedValues } from "./shared-values.js";

const RECENT_BITS = 12;
const FIRST_PARENT = RDD.parentCount + 1;

/** Reads the RDDs of stages. Stages that do the same work get the same list, because its ids are relative to the first. */
export class RddLists {
  readonly lists: (readonly Rdd[])[] = [NO_ITEMS];
  /** The numbers of the list that is being read, laid out as in a record. */
  #numbers = new Int32Array(4096);
  /** By the hash of their numbers. Finding a list here is far quicker than finding it in the tries. */
  readonly #recent = new Array<{ numbers: Int32Array; index: number } | null>(1 << RECENT_BITS).fill(null);
  readonly #indexes = new Trie<number>();
  readonly #rdds = new Trie<Rdd>();
  readonly #scopeName = memoize((scope: string | null) => (scope === null ? null : asString(nameOfScope(scope))));

  constructor(private readonly shared: SharedValues) {}

  /** The index in `lists` of the RDDs that fill a record from column `from` on. */
  indexOf(record: EventRecord, from: number): number {
    const length = this.#copyRelative(record, from);
    const numbers = this.#numbers;
    const slot = hashOf(numbers, length) >>> (32 - RECENT_BITS);
    const known = this.#recent[slot];
    const isKnown = known?.numbers.length === length && startsWith(numbers, known.numbers);
    return isKnown ? known.index : this.#find(slot, numbers.slice(0, length));
  }

  /** Returns how many numbers it copied. */
  #copyRelative(record: EventRecord, from: number): number {
    const length = record.integer(RECORD.length) - from;
    if (this.#numbers.length < length) this.#numbers = new Int32Array(2 * length);
    const numbers = this.#numbers;
    for (let at = 0; at < length; at++) numbers[at] = record.number(from + at);
    const base = numbers[RDD.id] as number;
    for (let at = 0; at < length; ) {
      (numbers[at + RDD.id] as number) -= base;
      for (let text = at + RDD.name; text <= at + RDD.storageLevel; text++) numbers[text] = record.textId(from + text);
      const end = at + FIRST_PARENT + (numbers[at + RDD.parentCount] as number);
      for (at += FIRST_PARENT; at < end; at++) (numbers[at] as number) -= base;
    }
    return length;
  }

  #find(slot: number, numbers: Int32Array): number {
    if (numbers.length === 0) return 0;
    const rdds: Rdd[] = [];
    for (let at = 0; at < numbers.length; ) {
      const end = at + FIRST_PARENT + (numbers[at + RDD.parentCount] as number);
      rdds.push(this.#rdd(numbers.subarray(at, end)));
      at = end;
    }
    const known = rdds.reduce((node, rdd) => node.at(rdd), this.#indexes);
    known.value ??= this.lists.push(rdds) - 1;
    this.#recent[slot] = { numbers, index: known.value };
    return known.value;
  }

  #rdd(numbers: Int32Array): Rdd {
    const text = (column: number): string | null => this.shared.texts[numbers[column] as number] ?? null;
    const known = numbers.reduce((node, number) => node.at(number), this.#rdds);
    known.value ??= {
      id: numbers[RDD.id] as number,
      name: text(RDD.name) ?? "",
      scope: this.#scopeName(text(RDD.scope)),
      callSite: text(RDD.callSite) ?? "",
      parentIds: [...numbers.subarray(FIRST_PARENT)],
      storageLevel: text(RDD.storageLevel),
      partitions: numbers[RDD.partitions] as number,
    };
    return known.value;
  }
}

function hashOf(numbers: Int32Array, length: number): number {
  let hash = 0;
  for (let at = 0; at < length; at++) hash = mixHash(hash, numbers[at] as number);
  return hash;
}

function startsWith(numbers: Int32Array, start: Int32Array): boolean {
  for (let at = 0; at < start.length; at++) if (numbers[at] !== start[at]) return false;
  return true;
}
