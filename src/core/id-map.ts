const PAGE = 64;

/** A map for the ids that Spark counts up. Neighbours share a page, so a long run stays in the processor's cache. */
export class IdMap<Value> {
  readonly #pages = new Map<number, (Value | undefined)[]>();

  get(id: number | null): Value | undefined {
    return id === null ? undefined : this.#pages.get(Math.floor(id / PAGE))?.[id % PAGE];
  }

  set(id: number, value: Value): void {
    let page = this.#pages.get(Math.floor(id / PAGE));
    if (!page) {
      page = new Array(PAGE);
      this.#pages.set(Math.floor(id / PAGE), page);
    }
    page[id % PAGE] = value;
  }
}
