// Builds the report of `phases` from the analysis of a run.

import { filterMap } from "../../core/collections.js";
import { SCHEMA_VERSION } from "../../core/report.js";
import type { Interval } from "../../core/units.js";
import { allWarnings, type RunAnalysis } from "../../derive/run/analysis.js";
import { rhythmsOf } from "../../derive/run/rhythm.js";
import { slotTime } from "../../derive/run/wall-time.js";
import type { Executor, SparkRun } from "../../readers/spark/model.js";
import type { RuleResults } from "../../rules/rule.js";
import type { CoreUse, ExecutorReport, PhasesReport } from "./report.js";
import { seriesOf } from "./series.js";
import { stageReports } from "./stages.js";

/** With `isOnlyPrinted`, each of the report's `stages` is built when it is read, which saves the memory for them all. */
export function phasesReport(analysis: RunAnalysis, advice: RuleResults, isOnlyPrinted = false): PhasesReport {
  const { run, timeline } = analysis;
  const { id, name, end, sparkVersion } = run.application;
  const { stages, texts } = stageReports(timeline.stages, isOnlyPrinted);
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
    stages,
    gaps: [...timeline.gaps],
    series: seriesOf(timeline.operations),
    rhythms: rhythmsOf(timeline.operations),
    executors: run.executors.map(executorReport),
    cores: coreUse(run, timeline),
    texts,
    ...advice,
    warnings: allWarnings(analysis),
  };
}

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

/** About one for each pixel of a chart. */
const CORE_SAMPLES = 600;

function coreUse({ stages, executors, environment }: SparkRun, span: Interval): CoreUse {
  const width = (span.end - span.start) / CORE_SAMPLES;
  if (width <= 0) return { busy: [], available: [] };
  function meansOf<T extends Interval>(items: T[], coreTime: (item: T, from: number, to: number) => number): number[] {
    const totals = new Array<number>(CORE_SAMPLES).fill(0);
    for (const item of items) {
      for (let at = Math.max(0, Math.floor((item.start - span.start) / width)); at < CORE_SAMPLES; at++) {
        const from = span.start + at * width;
        if (from >= item.end) break;
        totals[at] = (totals[at] ?? 0) + coreTime(item, from, from + width);
      }
    }
    return totals.map((total) => Math.round((100 * total) / width) / 100);
  }
  const coresPerTask = Number(environment.spark["spark.task.cpus"]) || 1;
  const lives = executors.map(({ added, removed, cores }) => ({
    start: added ?? span.start,
    end: removed ?? span.end,
    cores,
  }));
  return {
    busy: meansOf(
      filterMap(stages, ({ occupancy }) => occupancy),
      (occupancy, from, to) => coresPerTask * slotTime(occupancy, from, to),
    ),
    available: meansOf(
      lives,
      ({ start, end, cores }, from, to) => (cores ?? 0) * (Math.min(to, end) - Math.max(from, start)),
    ),
  };
}
