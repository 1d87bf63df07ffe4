const PAGE = 64;

const firstIdOfPage = (id: number): number => id - (id & (PAGE - 1));

/**
 * A map whose keys are Spark's sequential ids, which are whole numbers. Neighbouring ids share one array, and most look-ups are in the same
 * array as the one before.
 */
export class IdMap<Value> {
  readonly #pages = new Map<number, (Value | undefined)[]>();
  #last: (Value | undefined)[] = [];
  /** The first id of `#last`. */
  #from = 0;

  get(id: number | null): Value | undefined {
    if (id === null) return undefined;
    return this.#turnTo(id) ? this.#last[id - this.#from] : undefined;
  }

  set(id: number, value: Value): void {
    if (!this.#turnTo(id)) {
      this.#from = firstIdOfPage(id);
      this.#last = new Array(PAGE).fill(undefined);
      this.#pages.set(this.#from, this.#last);
    }
    this.#last[id - this.#from] = value;
  }

  /** Lets go of the values below an id, apart from those that share an array with it. */
  forgetBelow(id: number): void {
    for (const from of this.#pages.keys()) if (from + PAGE <= id) this.#pages.delete(from);
    this.#last = [];
  }

  /** All of its values, apart from those that are `null`. */
  values(): NonNullable<Value>[] {
    const values: NonNullable<Value>[] = [];
    for (const page of this.#pages.values())
      for (const value of page) if (value !== undefined && value !== null) values.push(value);
    return values;
  }

  /** Makes the id's page the last one, and returns whether there is such a page. */
  #turnTo(id: number): boolean {
    if (id >= this.#from && id < this.#from + this.#last.length) return true;
    const from = firstIdOfPage(id);
    const page = this.#pages.get(from);
    if (!page) return false;
    this.#from = from;
    this.#last = page;
    return true;
  }
}
