// What follows from a table's active timeline alone. Each costly part is read when it is first asked for, and once.
import { lazy } from "../../core/data.js";
import { MIB } from "../../core/units.js";
import { type Instant, isCompleted, isCompletedWrite, type Result, type Table } from "../../readers/hudi/table.js";

export interface ActiveTimeline {
  readonly table: Table;
  readonly instants: readonly Instant[];
  /** The completed commits, delta commits and replace commits, oldest first. */
  readonly writes: readonly Instant[];
  completed(action: Instant["action"]): Instant[];
  /** How many completed writes began at this time or later. */
  writesFrom(time: string): number;
  /** The metadata table, if the writer keeps one. */
  metadata(): Promise<Table | null>;
  /** The newest completed clean. Its `result` is `null` when it cannot be read. */
  lastClean(): Promise<{ instant: Instant; result: Extract<Result, { kind: "clean" }> | null } | null>;
  /** The newest completed rollbacks, oldest first. */
  rollbacks(): Promise<Rollback[]>;
}

export interface Rollback {
  instant: Instant;
  /** The times that it rolled back; `null` when it cannot be read. */
  targets: string[] | null;
  /** Files that it could not delete. */
  failures: number;
}

/** Caches a function's result for each table, so that it is computed once however many rules and reports ask for it. */
export function oncePerTable<T>(derive: (table: Table) => T): (table: Table) => T {
  const derived = new WeakMap<Table, T>();
  return (table) => derived.get(table) ?? (derived.set(table, derive(table)).get(table) as T);
}

export const activeTimeline = oncePerTable(async (table): Promise<ActiveTimeline> => {
  const instants = await table.instants();
  const writes = instants.filter(isCompletedWrite);
  const completed = (action: string) => instants.filter((instant) => instant.action === action && isCompleted(instant));
  return {
    table,
    instants,
    writes,
    completed,
    writesFrom: (time) => writes.length - writes.findLastIndex((write) => write.time < time) - 1,
    metadata: lazy(async () => {
      const { version, source, metadataPartitions } = table.properties;
      // Up to table version 3 the properties do not list the metadata table's partitions.
      const isDeclared = metadataPartitions.includes("files") || source === "none" || (version ?? 0) < 4;
      return isDeclared ? table.metadataTable() : null;
    }),
    lastClean: lazy(async () => {
      const instant = completed("clean").at(-1);
      const result = instant && (await table.result(instant));
      return instant ? { instant, result: result?.kind === "clean" ? result : null } : null;
    }),
    rollbacks: lazy(() =>
      table.map(newestWithinBudget(completed("rollback")), async (instant) => {
        const result = await table.result(instant);
        if (result?.kind !== "rollback") return { instant, targets: null, failures: 0 };
        return { instant, targets: result.targets.map(({ time }) => time), failures: result.failed.length };
      }),
    ),
  };
});

/**
 * Returns a test for an instant time that should be on the active timeline and is not. Such a write was rolled back, or
 * its timeline files were deleted by hand.
 */
export function makeVanishedTest({ instants, writes, completed }: ActiveTimeline): (time: string) => boolean {
  const known = new Set(instants.map(({ time }) => time));
  // Archival may have gone on beyond a savepointed write.
  const savepoints = new Set(completed("savepoint").map(({ time }) => time));
  const first = (writes.find(({ time }) => !savepoints.has(time)) ?? writes.at(-1))?.time ?? "";
  // A time after the last is a write that began since the timeline was listed.
  const last = instants.at(-1)?.time ?? "";
  return (time) => time >= first && time <= last && !known.has(time);
}

/** This is more commits than Hudi keeps active by default, and takes two rounds of requests on S3. */
const MOST_COMMITS = 50;
/** Decoding this much takes about a second. */
const MOST_BYTES = 32 * MIB;

/** The newest of the instants, as many as are quick to read and at least one. Oldest first. */
export function newestWithinBudget(instants: readonly Instant[]): Instant[] {
  let [taken, bytes] = [0, 0];
  for (const { files } of instants.slice(-MOST_COMMITS).reverse()) {
    bytes += files.completed?.size ?? 0;
    if (taken > 0 && bytes > MOST_BYTES) break;
    taken++;
  }
  return instants.slice(instants.length - taken);
}
