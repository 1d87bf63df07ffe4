/**
 * Finds the first item that passes the test, by binary search. All items that pass must come after all that do not.
 * Returns the number of items if none passes.
 */
export function firstIndexWhere<T>(items: ArrayLike<T>, passes: (item: T) => boolean): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (passes(items[middle] as T)) high = middle;
    else low = middle + 1;
  }
  return low;
}
