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

type Places = readonly number[] | Int32Array;

/**
 * A list whose items are made each time that they are read, and never kept. A month of streaming has a million stages,
 * which as objects would take gigabytes. Two readings of one item are equal, but they are not the same object.
 */
export class LazyList<Item> implements List<Item> {
  /** Each item is made from a row. These are the numbers that start at `from`, or else what `rows` has at those places. */
  constructor(
    private readonly make: (row: number) => Item,
    readonly length: number,
    private readonly rows: Places | null = null,
    private readonly from = 0,
  ) {}

  at(index: number): Item | undefined {
    const place = index < 0 ? index + this.length : index;
    return place >= 0 && place < this.length ? this.#item(place) : undefined;
  }

  slice(start = 0, end = this.length): LazyList<Item> {
    const from = this.#place(start);
    return new LazyList(this.make, Math.max(0, this.#place(end) - from), this.rows, this.from + from);
  }

  filter(test: (item: Item) => unknown): LazyList<Item> {
    const firstLeftOut = this.findIndex((item) => !test(item));
    if (firstLeftOut < 0) return this;
    const rows = Array.from({ length: firstLeftOut }, (_, at) => this.#row(at));
    for (let at = firstLeftOut + 1; at < this.length; at++) if (test(this.#item(at))) rows.push(this.#row(at));
    return new LazyList(this.make, rows.length, rows);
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
  pick(places: Places): LazyList<Item> {
    const rows = this.rows === null && this.from === 0 ? places : places.map((at) => this.#row(at));
    return new LazyList(this.make, places.length, rows);
  }

  toJSON(): Item[] {
    return this.map((item) => item);
  }

  /** An index of `slice`, counted from the start and kept within the list. */
  #place(index: number): number {
    return index < 0 ? Math.max(0, index + this.length) : Math.min(index, this.length);
  }

  #row(at: number): number {
    return this.rows === null ? this.from + at : (this.rows[this.from + at] as number);
  }

  #item(at: number): Item {
    return this.make(this.#row(at));
  }
}

/** The items at some places of a list, in the order given. */
export const itemsAt = <Item>(list: List<Item>, places: Places): List<Item> =>
  list instanceof LazyList ? list.pick(places) : new LazyList((place) => list.at(place) as Item, places.length, places);

/** As `map`, but each result is made when it is read. */
export const mapLazily = <Item, Result>(list: List<Item>, convert: (item: Item) => Result): List<Result> =>
  new LazyList((place) => convert(list.at(place) as Item), list.length);

/** The `most` items with the greatest values, in the order of the list. Of equal items, the earlier ones are kept. */
export function greatest<Item>(list: List<Item>, most: number, value: (item: Item) => number): Item[] {
  const leaders: { place: number; value: number }[] = [];
  const keepBest = () => leaders.sort((a, b) => b.value - a.value || a.place - b.place).splice(most);
  let least = -Infinity;
  // Where values follow the order of the list they tend to grow, so starting at its end rules most items out at once.
  for (let place = list.length - 1; place >= 0; place--) {
    const own = value(list.at(place) as Item);
    if (own < least || leaders.push({ place, value: own }) < 2 * most) continue;
    keepBest();
    least = leaders.at(-1)?.value ?? Infinity;
  }
  keepBest();
  return leaders.sort((a, b) => a.place - b.place).map(({ place }) => list.at(place) as Item);
}

/** As `groupBy`, for a list whose items must not all be kept. */
export function groupLazily<Item, Key>(list: List<Item>, keyOf: (item: Item) => Key): Map<Key, List<Item>> {
  const groups = new Map<Key, { size: number; last: number }>();
  // Each place points to the one before it in its group. An array for each group would take ten times the memory to grow.
  const previous = new Int32Array(list.length);
  for (let place = 0; place < previous.length; place++) {
    const key = keyOf(list.at(place) as Item);
    const group = groups.get(key) ?? { size: 0, last: 0 };
    if (group.size++ === 0) groups.set(key, group);
    previous[place] = group.last;
    group.last = place;
  }
  const places = new Int32Array(list.length);
  const grouped = new LazyList((place) => list.at(place) as Item, places.length, places);
  const lists = new Map<Key, List<Item>>();
  let end = 0;
  for (const [key, { size, last }] of groups) {
    const start = end;
    end += size;
    for (let at = end - 1, place = last; at >= start; at--, place = previous[place] as number) places[at] = place;
    lists.set(key, grouped.slice(start, end));
  }
  return lists;
}
