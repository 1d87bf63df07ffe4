// What an event log adds to a diagnosis.
import { analyseRun } from "../../derive/run/analysis.js";
import type { Operation, RunTimeline } from "../../derive/run/model.js";
import type { Evidence } from "../../evidence/evidence.js";
import { chooseDriverLog } from "../../readers/text/driver/read.js";
import type { Facts, Failure } from "../../rules/failures/facts.js";
import { endingFailure } from "./run-failure.js";

/** Analyses the run to diagnose. Of several event logs, that is the last one that failed, or else the last. */
export async function analyseChosenRun(evidence: Evidence, hudiVersion: string | undefined): Promise<Facts["run"]> {
  const { runs } = evidence;
  const chosen = runs.findLast(({ run }) => endingFailure(run)) ?? runs.at(-1);
  if (!chosen) return null;
  const { driverLog, warnings } = await chooseDriverLog(evidence.driverLogs);
  const tables = evidence.tables.map(({ table }) => table);
  const analysis = await analyseRun(chosen.run, { tables, driverLog, hudiVersion });
  if (runs.length > 1) warnings.unshift(`Of ${runs.length} event logs, ${chosen.source} is the one diagnosed.`);
  return { ...analysis, source: chosen.source, warnings: [...warnings, ...analysis.warnings] };
}

/** The outermost operation that failed, or else the last write. With a `table`, the last write to that table. */
export function operationToDiagnose(
  { operations }: RunTimeline,
  failure: Failure | null,
  table: string | null,
): Operation | null {
  if (table) return operations.findLast((each) => each.kind === "write" && each.table === table) ?? null;
  const outermost = (id: number | null | undefined): Operation | undefined => {
    const operation = operations[(id ?? 0) - 1];
    return operation && (outermost(operation.parent) ?? operation);
  };
  const failed =
    outermost(failure?.stage?.operation) ?? operations.findLast(({ status, parent }) => status === "failed" && !parent);
  return failed ?? operations.findLast(({ kind, parent }) => kind === "write" && !parent) ?? null;
}
