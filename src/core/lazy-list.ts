/** What an array and a `LazyList` have in common. */
export interface List<Item> extends Iterable<Item> {
  readonly length: number;
  at(index: number): Item | undefined;
  slice(start?: number, end?: number): List<Item>;
  filter(test: (item: Item) => unknown): List<Item>;
  map<Result>(convert: (item: Item, index: number) => Result): Result[];
  some(test: (item: Item) => unknown): boolean;
  every(test: (item: Item) => unknown): boolean;
  find(test: (item: Item) => unknown): Item | undefined;
  findLast(test: (item: Item) => unknown): Item | undefined;
  findIndex(test: (item: Item) => unknown): number;
  findLastIndex(test: (item: Item) => unknown): number;
}

/**
 * A list whose items are made each time that they are read, and never kept. A month of streaming has a million stages,
 * which as objects would take gigabytes. Two readings of one item are equal, but they are not the same object.
 */
export class LazyList<Item> implements List<Item> {
  /** `rows` says what to make each item from. A number stands for all the rows below it. */
  constructor(
    private readonly make: (row: number) => Item,
    private readonly rows: readonly number[] | Int32Array | number,
  ) {}

  get length(): number {
    return typeof this.rows === "number" ? this.rows : this.rows.length;
  }

  at(index: number): Item | undefined {
    const place = index < 0 ? index + this.length : index;
    return place >= 0 && place < this.length ? this.#item(place) : undefined;
  }

  slice(start = 0, end = this.length): LazyList<Item> {
    const rows: number[] = [];
    const place = (index: number): number =>
      index < 0 ? Math.max(0, index + this.length) : Math.min(index, this.length);
    for (let at = place(start), last = place(end); at < last; at++) rows.push(this.#row(at));
    return new LazyList(this.make, rows);
  }

  filter(test: (item: Item) => unknown): LazyList<Item> {
    const rows: number[] = [];
    for (let at = 0, { length } = this; at < length; at++) if (test(this.#item(at))) rows.push(this.#row(at));
    return rows.length === this.length ? this : new LazyList(this.make, rows);
  }

  map<Result>(convert: (item: Item, index: number) => Result): Result[] {
    const results: Result[] = [];
    for (let at = 0, { length } = this; at < length; at++) results.push(convert(this.#item(at), at));
    return results;
  }

  some(test: (item: Item) => unknown): boolean {
    return this.findIndex(test) >= 0;
  }

  every(test: (item: Item) => unknown): boolean {
    return !this.some((item) => !test(item));
  }

  find(test: (item: Item) => unknown): Item | undefined {
    const at = this.findIndex(test);
    return at < 0 ? undefined : this.#item(at);
  }

  findLast(test: (item: Item) => unknown): Item | undefined {
    const at = this.findLastIndex(test);
    return at < 0 ? undefined : this.#item(at);
  }

  findIndex(test: (item: Item) => unknown): number {
    for (let at = 0, { length } = this; at < length; at++) if (test(this.#item(at))) return at;
    return -1;
  }

  findLastIndex(test: (item: Item) => unknown): number {
    for (let at = this.length - 1; at >= 0; at--) if (test(this.#item(at))) return at;
    return -1;
  }

  [Symbol.iterator](): Iterator<Item> {
    let at = 0;
    return {
      next: () => (at < this.length ? { done: false, value: this.#item(at++) } : { done: true, value: undefined }),
    };
  }

  /** The items at some places, in the order given. */
  pick(places: readonly number[] | Int32Array): LazyList<Item> {
    const { rows } = this;
    return new LazyList(this.make, typeof rows === "number" ? places : places.map((at) => rows[at] as number));
  }

  toJSON(): Item[] {
    return this.map((item) => item);
  }

  #row(at: number): number {
    return typeof this.rows === "number" ? at : (this.rows[at] as number);
  }

  #item(at: number): Item {
    return this.make(this.#row(at));
  }
}

/** The items at some places of a list, in the order given. */
export const itemsAt = <Item>(list: List<Item>, places: readonly number[] | Int32Array): List<Item> =>
  list instanceof LazyList ? list.pick(places) : new LazyList((place) => list.at(place) as Item, places);

/** As `map`, but each result is made when it is read. */
export const mapLazily = <Item, Result>(list: List<Item>, convert: (item: Item) => Result): List<Result> =>
  new LazyList((place) => convert(list.at(place) as Item), list.length);

/** The `most` items with the greatest values, in the order of the list. Of equal items, the earlier ones are kept. */
export function greatest<Item>(list: List<Item>, most: number, value: (item: Item) => number): Item[] {
  const values = new Float64Array(list.length);
  for (let at = 0; at < values.length; at++) values[at] = value(list.at(at) as Item);
  const top = values.toSorted().subarray(-most);
  const least = top[0] as number;
  let ties = top.lastIndexOf(least) + 1;
  const kept: Item[] = [];
  values.forEach((each, at) => {
    if (each > least || (each === least && ties-- > 0)) kept.push(list.at(at) as Item);
  });
  return kept;
}

/** As `groupBy`, for a list whose items must not all be kept. */
export function groupLazily<Item, Key>(list: List<Item>, keyOf: (item: Item) => Key): Map<Key, List<Item>> {
  const places = new Map<Key, number[]>();
  for (let at = 0; at < list.length; at++) {
    const key = keyOf(list.at(at) as Item);
    const group = places.get(key);
    if (group) group.push(at);
    else places.set(key, [at]);
  }
  return new Map(Array.from(places, ([key, group]) => [key, itemsAt(list, group)]));
}
