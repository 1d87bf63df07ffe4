// What the table's timeline says about a failure.
import type { EpochMs } from "../../core/units.js";
import type { Action, Instant, Result, Table } from "../../readers/hudi/table.js";
import { type Claim, claim, type Facts } from "./facts.js";

/** The newest completed instant of an action whose result passes a test. */
async function newest(table: Table | null, action: Action, test: (result: Result) => boolean): Promise<Instant | null> {
  if (!table) return null;
  const instants = (await table.instants()).filter(
    (instant) => instant.action === action && instant.state === "completed",
  );
  const passed = await table.map(instants, async (instant) => {
    const result = await table.result(instant);
    return result !== null && test(result);
  });
  return instants[passed.lastIndexOf(true)] ?? null;
}

/** The rollback that undid the failing write, if it began before the given time. */
export async function findRollbackOfWrite({ table, failure }: Facts, before?: EpochMs): Promise<Claim | null> {
  const undid = (result: Result): boolean =>
    "targets" in result && result.targets.some(({ time }) => time === failure?.instant);
  const rollback = await newest(table, "rollback", undid);
  if (!rollback || (before !== undefined && (rollback.start ?? Infinity) >= before)) return null;
  return claim(`The rollback ${rollback.time} undid this write, ${failure?.instant}.`, {
    kind: "instant",
    time: rollback.time,
  });
}

/** Finds the clean that deleted a file. */
export async function findCleanThatDeleted({ table }: Facts, name: string): Promise<Claim | null> {
  const took = (result: Result): boolean => "deleted" in result && result.deleted.some((file) => file.name === name);
  const time = (await newest(table, "clean", took))?.time;
  return time
    ? claim(`The clean ${time} took that file, so retention is too short for this job.`, { kind: "instant", time })
    : null;
}
