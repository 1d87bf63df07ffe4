/**
 * A read-only array whose items are made each time that they are read, and never kept. It is for a list that is only
 * going to be printed, and would take much memory if it were built whole.
 */
export function lazyList<From, Item>(sources: readonly From[], make: (source: From) => Item): Item[] {
  const slice = (start?: number, end?: number): Item[] => sources.slice(start, end).map(make);
  return new Proxy(sources, {
    get(target, key, receiver) {
      // The built-in `slice` would do the same, through two slow traps for each item.
      if (key === "slice") return slice;
      const isIndex = typeof key === "string" && Number(key) < target.length;
      return isIndex ? make(target[Number(key)] as From) : Reflect.get(target, key, receiver);
    },
  }) as unknown as Item[];
}
