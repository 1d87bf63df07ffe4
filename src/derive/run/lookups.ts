import type { List } from "../../core/lazy-list.js";

/**
 * Finds the first item that passes the test, by binary search. All items that pass must come after all that do not.
 * Returns the number of items if none passes.
 */
export function firstIndexWhere<T>(items: Pick<List<T>, "length" | "at">, passes: (item: T) => boolean): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (passes(items.at(middle) as T)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** How many of the first `length` values of a sorted array are at most `value`. It is far quicker than the search above. */
export function countUpTo(sorted: Float64Array, value: number, length = sorted.length): number {
  let low = 0;
  for (let high = length; low < high; ) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle] as number) > value) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The rows in the order of their values. Rows with equal values keep their order. */
export function rowsInOrder(values: Float64Array): Int32Array {
  const rows = new Array<number>(values.length);
  for (let row = 0; row < rows.length; row++) rows[row] = row;
  // They are nearly in order already, which only the sort of a plain array makes use of.
  return new Int32Array(rows.sort((a, b) => (values[a] as number) - (values[b] as number)));
}
