const PAGE = 64;

/**
 * A map whose keys are Spark's sequential ids. Neighbouring ids share one small array, which keeps look-ups in the
 * processor's cache even for a long job.
 */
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
