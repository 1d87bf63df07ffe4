/** The results of `read` in the order of the items, with up to `depth` reads under way at a time. */
export async function* readAhead<T, R>(
  items: readonly T[],
  depth: number,
  read: (item: T) => Promise<R>,
): AsyncIterable<R> {
  const started: Promise<R>[] = [];
  for (let next = 0; next < items.length || started.length > 0; ) {
    while (next < items.length && started.length < depth) {
      const result = read(items[next++] as T);
      // Its failure is thrown when its turn comes. Until then it must not count as unhandled.
      result.catch(() => {});
      started.push(result);
    }
    yield await (started.shift() as Promise<R>);
  }
}
