// Finds the services that make every Nth write of a table slow.
import { groupBy, median, sum } from "../../core/collections.js";
import { METADATA_SUFFIX } from "./descriptions.js";
import { firstIndexWhere } from "./lookups.js";
import { lengthOf, type Operation, type Rhythm } from "./model.js";

/** Two occurrences give only one interval, which cannot show that the interval is regular. */
const FEWEST_OCCURRENCES = 3;
/** Ordinary writes differ from one another by about this much. */
const SLOWER = 1.2;
/** An asynchronous service drifts by a write or so, and a restart can shift the count. */
const REGULAR_SHARE = 0.75;

export function findRhythms(operations: readonly Operation[]): Rhythm[] {
  const services = groupBy(
    operations.filter(({ kind, planOnly }) => kind === "service" && !planOnly),
    ({ table }) => table,
  );
  const writes = groupBy(
    operations.filter(({ kind }) => kind === "write"),
    ({ table }) => table,
  );
  return [...writes].flatMap(([table, ofTable]) => {
    if (table === null) return [];
    const own = groupBy(services.get(table) ?? [], ({ type }) => type);
    const metadata = groupBy(services.get(table + METADATA_SUFFIX) ?? [], ({ type }) => `metadata ${type}`);
    return [...own, ...metadata].flatMap(([service, runs]) => serviceRhythm(table, service, ofTable, runs) ?? []);
  });
}

function serviceRhythm(table: string, service: string, writes: Operation[], runs: Operation[]): Rhythm | null {
  // Each run of the service is assigned to the write that is under way at the run's midpoint.
  const charged = groupBy(runs, (run) => {
    const middle = (run.start + run.end) / 2;
    const at = firstIndexWhere(writes, ({ start }) => start > middle) - 1;
    return (writes[at]?.end ?? 0) >= middle ? at : -1;
  });
  charged.delete(-1);
  if (charged.size < FEWEST_OCCURRENCES) return null;
  const places = [...charged.keys()].sort((a, b) => a - b);
  const intervals = places.slice(1).map((place, at) => place - (places[at] ?? 0));
  const every = Math.round(median(intervals) ?? 0);
  const regular = intervals.filter((interval) => Math.abs(interval - every) <= every / 4).length;
  if (every < 2 || regular < REGULAR_SHARE * intervals.length) return null;

  const slowed = writes.filter((_, at) => charged.has(at));
  const withMs = median(slowed.map(lengthOf)) ?? 0;
  const withoutMs = median(writes.filter((_, at) => !charged.has(at)).map(lengthOf)) ?? 0;
  const serviceMs = median([...charged.values()].map((each) => sum(each, lengthOf))) ?? 0;
  // A quick service that falls on the same writes as a slow one is not their cause.
  if (withMs < SLOWER * withoutMs || 3 * serviceMs < withMs - withoutMs) return null;
  return { table, service, every, operations: slowed.map(({ id }) => id), withMs, withoutMs };
}
