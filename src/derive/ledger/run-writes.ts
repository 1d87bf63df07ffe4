// The ledger of each write of a Spark run: the event log's half, joined to the table's where the write is tied to a commit.

import { enumOf } from "../../catalog/config.js";
import { GLOBAL_INDEX } from "../../catalog/hazards.js";
import { memoize } from "../../core/collections.js";
import { groupLazily } from "../../core/lazy-list.js";
import type { Setting } from "../../core/setting.js";
import { isCompletedWrite, type Table } from "../../readers/hudi/table.js";
import type { SparkRun } from "../../readers/spark/model.js";
import { dropsStoredKeys } from "../duplicate-policy.js";
import type { Operation, RunTimeline } from "../run/model.js";
import { settingsInEffect } from "../run/settings.js";
import { countIntake, INTAKE_STEPS, passesEveryRow } from "./intake.js";
import { type Ledger, NO_COMMIT_COUNTS, NO_INTAKE, type RunWrite } from "./model.js";
import { ledgerOfCommit } from "./outcome.js";

export const hasGlobalIndex = (settings: readonly Setting[]): boolean =>
  GLOBAL_INDEX.test(enumOf(settings, "hoodie.index.type") ?? "");

export const savesWithOverwrite = (plan: string): boolean => /Source@\w+, (?:\[|Map\().*[\])], Overwrite$/m.test(plan);

const EMPTY_LEDGER: Ledger = { ...NO_INTAKE, ...NO_COMMIT_COUNTS };

const readPlan = (plan: string) => ({
  passesEveryRow: passesEveryRow(plan),
  showsTheWrite: /(?:SaveIntoDataSource|InsertIntoHoodieTable)Command/.test(plan),
  savesWithOverwrite: savesWithOverwrite(plan),
  isMergeInto: plan.includes("MergeIntoHoodieTableCommand"),
});

/**
 * Returns the writes to data tables that succeeded, oldest first. A write also counts if the table has its commit,
 * since the log may have been copied before the write ended.
 */
export async function runWrites(run: SparkRun, timeline: RunTimeline, tables: readonly Table[]): Promise<RunWrite[]> {
  const writes = timeline.operations.filter(
    ({ kind, parent, status, written }) => kind === "write" && parent === null && (status === "succeeded" || written),
  );
  if (writes.length === 0) return [];
  const stagesOfWrite = groupLazily(
    timeline.stages.filter(({ call }) => INTAKE_STEPS.has(call.step ?? "")),
    ({ operation }) => operation,
  );
  const plans = new Map(run.sqlExecutions.map(({ id, plan }) => [id, plan]));
  const cluesInPlan = memoize(readPlan);
  const committed = new Map((await Promise.all(tables.map((table) => committedLedgers(table, writes)))).flat());

  return writes.map((write): RunWrite => {
    const { id, type: operation, table, instant } = write;
    const { passesEveryRow, showsTheWrite, savesWithOverwrite, isMergeInto } = cluesInPlan(
      plans.get(write.sqlExecutionId ?? -1) ?? "",
    );
    const settings = settingsInEffect(timeline, write);
    const stages = stagesOfWrite.get(id) ?? [];
    const movesRows = stages.some(({ call }) => call.step === "move-between-partitions");
    const ledger = committed.get(id) ?? EMPTY_LEDGER;
    const intake = countIntake({
      stages,
      operation,
      // The plan of a micro-batch is the query that feeds the sink. Any other plan without the write may be some other query.
      passesEveryRow: passesEveryRow && (showsTheWrite || write.batchId !== null),
      dropsStoredKeys: dropsStoredKeys({ settings, version: timeline.hudiVersion?.value ?? null }, operation),
      mayAddDeletes: movesRows,
      keptByTable: rowsSent(ledger, operation),
    });
    return {
      operationId: id,
      table,
      instant,
      operation,
      settings,
      movesRows,
      savesWithOverwrite,
      isMergeInto,
      ledger: Object.assign({ ...ledger }, intake),
    };
  });
}

function rowsSent({ taggedInserts, taggedUpdates, inserted }: Ledger, operation: string): number | null {
  if (taggedInserts !== null && taggedUpdates !== null) return taggedInserts + taggedUpdates;
  return operation === "bulk_insert" ? inserted : null;
}

/**
 * Returns the ledger of each operation that was matched to a commit of this table, together with the operation's id.
 */
async function committedLedgers(table: Table, writes: readonly Operation[]): Promise<[number, Ledger][]> {
  const tied = writes.filter(({ written }) => written !== null);
  const active = await table.instants();
  const oldest = tied[0]?.instant ?? null;
  const isArchived = oldest !== null && !active.some(({ time }) => time === oldest);
  const instants = isArchived ? await table.allInstants(oldest) : active;
  const byTime = new Map(instants.filter(isCompletedWrite).map((instant) => [instant.time, instant]));
  const ledgers = await table.map(tied, async ({ id, instant: time }): Promise<[number, Ledger][]> => {
    const instant = byTime.get(time ?? "");
    const commit = instant && (await table.commit(instant));
    const ledger = commit && (await ledgerOfCommit(table, instant, commit));
    return ledger ? [[id, ledger]] : [];
  });
  return ledgers.flat();
}
