// What an event log adds to a diagnosis. It is loaded only when there is one.
import type { Setting } from "../../core/setting.js";
import { joinTable } from "../../derive/run/join.js";
import type { Operation } from "../../derive/run/model.js";
import { settingsOf, sparkSettings } from "../../derive/run/settings.js";
import { timelineOf } from "../../derive/run/timeline.js";
import type { Evidence } from "../../evidence/evidence.js";
import { advise } from "../../rules/advice/index.js";
import type { Facts, Failure } from "../../rules/failures/facts.js";
import type { Overrides } from "../../rules/rule.js";
import { phasesReport } from "../phases/phases.js";
import type { PhasesReport } from "../phases/report.js";
import { failureOfRun } from "./run-failure.js";

export type Run = NonNullable<Facts["run"]>;

/** Of several runs, the last that failed, or else the last. */
export async function runOf({ runs, tables }: Evidence, hudiVersion: string | undefined): Promise<Run | null> {
  const all = runs.map(({ source, run }) => ({ source, run, timeline: timelineOf(run, { hudiVersion }) }));
  const chosen = all.findLast(failureOfRun) ?? all.at(-1);
  if (!chosen) return null;
  const unjoined = await Promise.all(tables.map(({ table }) => joinTable(chosen.timeline, table)));
  const choice = all.length > 1 ? [`Of ${all.length} event logs, ${chosen.source} is the one diagnosed.`] : [];
  return { ...chosen, warnings: [...choice, ...unjoined.flat()] };
}

/** The outermost operation that failed, or else the last write. */
export function operationIn({ timeline: { operations } }: Run, failure: Failure | null): Operation | null {
  const outermost = (id: number | null | undefined): Operation | undefined => {
    const operation = operations.find((candidate) => candidate.id === id);
    return operation && (outermost(operation.parent) ?? operation);
  };
  const failed =
    outermost(failure?.stage?.operation) ?? operations.findLast(({ status, parent }) => status === "failed" && !parent);
  return failed ?? operations.findLast(({ kind, parent }) => kind === "write" && !parent) ?? null;
}

export function settingsIn(
  { run, source, timeline }: Run,
  operation: Operation | null,
): { spark: Setting[]; writer: Setting[] } {
  return {
    spark: sparkSettings(run.environment, `Spark properties in ${source}`),
    writer: operation ? settingsOf(timeline, operation) : timeline.settings,
  };
}

export async function phasesOf(
  { run, timeline }: Run,
  evidence: Evidence,
  overrides?: Overrides,
): Promise<PhasesReport> {
  const tables = evidence.tables.map(({ table }) => table);
  return phasesReport(
    { run, timeline, tables, warnings: run.warnings },
    await advise(run, timeline, tables, overrides),
  );
}
