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

const ROWS_IN_BLOCK = 4096;

/**
 * The rows in the order of their values. Rows with equal values keep their order. The values of a run are nearly in order
 * already, so blocks of rows are sorted on their own wherever no value crosses between them, which takes far less memory.
 */
export function rowsInOrder(values: Float64Array): Int32Array {
  const greatestBefore: number[] = [];
  for (let row = 0, greatest = -Infinity; row < values.length; row++) {
    if (row % ROWS_IN_BLOCK === 0) greatestBefore.push(greatest);
    greatest = Math.max(greatest, values[row] as number);
  }
  const rows = new Int32Array(values.length);
  for (let from = values.length - 1, to = values.length, least = Infinity; from >= 0; from--) {
    least = Math.min(least, values[from] as number);
    if (from % ROWS_IN_BLOCK !== 0 || (greatestBefore[from / ROWS_IN_BLOCK] as number) > least) continue;
    rows.set(sortedRows(values, from, to), from);
    to = from;
  }
  return rows;
}

/** Only the sort of a plain array makes use of the order that is there already. */
function sortedRows(values: Float64Array, from: number, to: number): number[] {
  const rows = new Array<number>(to - from);
  for (let row = from; row < to; row++) rows[row - from] = row;
  return rows.sort((a, b) => (values[a] as number) - (values[b] as number));
}
