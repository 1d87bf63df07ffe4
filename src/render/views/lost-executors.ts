// The executors that a run lost, as `phases` and `diagnose` tell of them.
import { count, duration } from "../../core/format.js";
import { gist } from "../../core/gist.js";
import type { Interval } from "../../core/units.js";
import type { LazyPhasesReport } from "../../reports/phases/report.js";
import { type Block, listSection } from "../view.js";

const MOST_SHOWN = 3;
const LONGEST_REASON = 200;

export function lostExecutorsSection(report: LazyPhasesReport, span: Interval): Block[] {
  const lost = lostExecutors(report, span);
  return listSection(`${count(lost.length, "executor")} lost`, lost.slice(0, MOST_SHOWN));
}

/** A sentence for each executor that was lost within the span, the earliest first. */
function lostExecutors({ executors, start }: LazyPhasesReport, span: Interval): string[] {
  return executors
    .flatMap(({ id, lost, removed, removedReason }) =>
      lost && removed !== null && removed >= span.start && removed <= span.end ? { id, removed, removedReason } : [],
    )
    .sort((a, b) => a.removed - b.removed)
    .map(({ id, removed, removedReason }) => {
      const reason = gist(removedReason ?? "no reason given", LONGEST_REASON);
      // 52 is `SparkExitCode.OOM`.
      const meaning = /code 52$/.test(reason) ? ", which is Spark's code for running out of memory" : "";
      return `executor ${id}, ${duration(removed - start)} into the run: ${reason}${meaning}`;
    });
}
