// The work that belongs to each SQL execution which scans a Hudi table.

import { groupBy, maxBy, minBy, unique } from "../../core/collections.js";
import { groupLazily } from "../../core/lazy-list.js";
import type { Interval } from "../../core/units.js";
import type { LoggedScan } from "../../readers/spark/logged-scan.js";
import type { SparkRun, SqlExecution } from "../../readers/spark/model.js";
import { isStatisticsScan } from "../../readers/spark/scans.js";
import { firstIndexWhere } from "../run/lookups.js";
import type { PhasedStage, RunTimeline } from "../run/model.js";
import type { AnalysedScan } from "./model.js";
import { findsNoStatistics, statisticsInPlan } from "./plan.js";

export interface Query extends Interval, Pick<AnalysedScan, "consulted" | "listingStages"> {
  execution: SqlExecution;
  stages: PhasedStage[];
  scanStageIds: Set<number>;
}

const LISTS_STORAGE = /Listing all (?:partitions|files in)|listed partitions|Parallel listing paths/;

/** By the id of the execution. */
export function gatherQueries(run: SparkRun, timeline: RunTimeline): Map<number, Query> {
  const byExecution = (isStatistics: boolean): Map<number, LoggedScan[]> =>
    groupBy(
      run.scans.filter(({ name, summary }) => isStatisticsScan(name, summary) === isStatistics),
      ({ sqlExecutionId }) => sqlExecutionId,
    );
  const [scans, statisticsScans] = [byExecution(false), byExecution(true)];
  const stagesIn = groupLazily(timeline.stages, ({ stage }) => stage.sqlExecutionId);
  const executions = run.sqlExecutions.toSorted((a, b) => a.id - b.id);
  const queries = new Map<number, Query>();
  for (const execution of executions) {
    const own = scans.get(execution.id);
    if (!own) continue;
    const stages = [...(stagesIn.get(execution.id) ?? [])];
    // Clustering reads the files that it rewrites with a scan, which is no query of the user's.
    if (stages.some(({ operation }) => timeline.operations[(operation ?? 0) - 1]?.kind === "service")) continue;
    const end = execution.end ?? timeline.end;
    const lookups = statisticsLookups(execution, executions, scans);
    // Spark logs the start of an execution once it has a plan, and Hudi lists files to make that plan.
    const start = minBy([execution, ...stages, ...lookups], (each) => each.start)?.start ?? execution.start;
    const columnsOf = (some: SqlExecution[]): string[] => unique(some.flatMap(({ plan }) => statisticsInPlan(plan)));
    queries.set(execution.id, {
      execution,
      start,
      end,
      stages,
      scanStageIds: new Set(own.flatMap(({ stageIds }) => stageIds)),
      listingStages: stages.filter(
        ({ call, stage }) => call.phase === "listing" && LISTS_STORAGE.test(stage.description ?? ""),
      ),
      consulted: {
        columns: columnsOf(lookups),
        empty: columnsOf(lookups.filter(({ plan }) => findsNoStatistics(plan))),
        files:
          maxBy(
            lookups.flatMap(({ id }) => statisticsScans.get(id) ?? []),
            ({ rows }) => rows ?? 0,
          )?.rows ?? null,
      },
    });
  }
  return queries;
}

/** Hudi makes a few lookups for each scan, and they get the next ids. Other threads' executions can come between. */
const MOST_EXECUTIONS_AHEAD = 200;

/** The executions in which Hudi read column statistics for a query. Before Spark 3.4 only their time ties them to it. */
function statisticsLookups(
  query: SqlExecution,
  executions: SqlExecution[],
  scanning: Map<number, unknown>,
): SqlExecution[] {
  const next = firstIndexWhere(executions, ({ id }) => id > query.id);
  return executions
    .slice(next, next + MOST_EXECUTIONS_AHEAD)
    .filter(({ id, rootId, start }) => rootId === query.rootId && start <= (query.end ?? Infinity) && !scanning.has(id))
    .filter(({ plan }) => statisticsInPlan(plan).length > 0);
}
