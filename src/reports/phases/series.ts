import { groupBy, median, quantile, sum } from "../../core/collections.js";
import { lengthOf, type Operation } from "../../derive/run/model.js";
import type { Series } from "./report.js";

const SLOWEST = 5;
/**
 * A trend compares the first fifth of the operations with the last. A fifth of this number is three, which is the
 * fewest whose median ignores a slow first operation.
 */
const FEWEST_FOR_TREND = 15;

/** Summarises the outermost operations by table and type, the most time first. */
export function summariseSeries(operations: readonly Operation[]): Series[] {
  const outermost = operations.filter(({ parent }) => parent === null);
  const alike = groupBy(outermost, ({ table, type }) => `${type} ${table}`);
  return Array.from(alike.values(), summary).sort((a, b) => b.totalMs - a.totalMs);
}

function summary(operations: Operation[]): Series {
  const byLength = operations.toSorted((a, b) => lengthOf(a) - lengthOf(b));
  const typical = byLength[Math.floor(byLength.length / 2)] as Operation;
  const fifth = Math.floor(operations.length / 5);
  const medianOf = (some: Operation[]): number => median(some.map(lengthOf)) ?? 0;
  return {
    table: typical.table,
    type: typical.type,
    count: operations.length,
    totalMs: sum(operations, lengthOf),
    medianMs: medianOf(operations),
    p95Ms: quantile(byLength.map(lengthOf), 0.95) ?? 0,
    typical: typical.id,
    slowest: byLength
      .slice(-SLOWEST)
      .map(({ id }) => id)
      .reverse(),
    trend:
      operations.length < FEWEST_FOR_TREND
        ? null
        : { earlyMs: medianOf(operations.slice(0, fifth)), lateMs: medianOf(operations.slice(-fifth)) },
  };
}
