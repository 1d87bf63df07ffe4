// Builds the report of `phases` from the analysis of a run.

import { SCHEMA_VERSION } from "../../core/report.js";
import { allWarnings, type RunAnalysis } from "../../derive/run/analysis.js";
import { findRhythms } from "../../derive/run/rhythm.js";
import { readsByTable } from "../../derive/scans/by-table.js";
import type { Executor } from "../../readers/spark/model.js";
import type { RuleResults } from "../../rules/rule.js";
import { coreUse } from "./core-use.js";
import type { ExecutorReport, LazyPhasesReport, PhasesReport } from "./report.js";
import { summariseSeries } from "./series.js";
import { stageReports } from "./stages.js";

export function phasesReport(analysis: RunAnalysis, advice: RuleResults): LazyPhasesReport {
  const { run, timeline } = analysis;
  const { id, name, end, sparkVersion } = run.application;
  const { stages, texts } = stageReports(timeline);
  return {
    schemaVersion: SCHEMA_VERSION,
    kind: "phases",
    source: run.log.location,
    application: { id, name, finished: end !== null },
    sparkVersion: sparkVersion === null ? null : { value: sparkVersion, origin: "the log's first event" },
    hudiVersion: timeline.hudiVersion,
    start: timeline.start,
    end: timeline.end,
    settings: timeline.settings,
    time: timeline.time,
    operations: [...timeline.operations],
    ledgers: analysis.writes.map(({ operationId, instant, operation, ledger }) => ({
      operationId,
      instant,
      operation,
      ledger,
    })),
    scans: analysis.scans.map(({ scan }) => scan),
    reads: readsByTable(analysis.scans),
    stages,
    gaps: [...timeline.gaps],
    series: summariseSeries(timeline.operations),
    rhythms: findRhythms(timeline.operations),
    executors: run.executors.map(executorReport),
    cores: coreUse(run, timeline),
    texts,
    ...advice,
    warnings: allWarnings(analysis),
  };
}

/** Works out every stage and every operation's time, and lets go of the analysis. */
export const asPlainData = (report: LazyPhasesReport): PhasesReport => ({
  ...report,
  operations: report.operations.map((operation) => ({ ...operation, time: { ...operation.time } })),
  stages: [...report.stages],
});

/** What Spark logs when it gave an executor back itself. */
const RELEASED =
  /killed by driver|has been idle|idle timeout|deleted by a user or the framework|ecommission(?:ing)? (?:finished|complete)|Finished decommissioning/i;

function executorReport({ id, host, cores, added, removed, removedReason }: Executor): ExecutorReport {
  return {
    id,
    host,
    cores,
    added,
    removed,
    removedReason,
    lost: removed !== null && !RELEASED.test(removedReason ?? ""),
  };
}
