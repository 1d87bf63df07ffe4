// The stages of a `phases` report. A stage refers to its texts by their index, so that each text is stored once.

import { memoize } from "../../core/collections.js";
import { lazyList } from "../../core/lazy-list.js";
import { stageTotals } from "../../derive/run/accounts.js";
import { headline } from "../../derive/run/endings.js";
import type { PhasedStage, StagePhase } from "../../derive/run/model.js";
import { innermostCause } from "../../readers/spark/failures.js";
import type { Stage, Task } from "../../readers/spark/model.js";
import type { PhasesReport, StageReport, TextId } from "./report.js";

export function stageReports(phased: readonly PhasedStage[], isLazy: boolean): Pick<PhasesReport, "stages" | "texts"> {
  const texts: string[] = [];
  const textId = memoize((text: string): TextId => texts.push(text) - 1);
  const optional = (text: string | null): TextId | null => (text ? textId(text) : null);
  const reasonIds = memoize(({ reasons }: StagePhase) => reasons.map(textId));

  function report({ stage, call, operation, start, end, wallMs, taskCount }: PhasedStage): StageReport {
    const { quantiles } = stage;
    const slowest = slowestOfSeveral(stage);
    return {
      id: stage.id,
      attempt: stage.attempt,
      jobId: stage.jobId,
      operation,
      phase: call.phase,
      fused: call.fused,
      step: call.step,
      status: stage.status,
      start,
      durationMs: end - start,
      queuedMs: Math.max(0, Math.min(stage.occupancy?.start ?? start, end) - start),
      wallMs,
      taskTimeMs: stage.taskTimeMs,
      tasks: stage.numTasks,
      metrics: stageTotals(stage),
      taskMs: quantiles?.duration ?? null,
      peakTaskMemory: quantiles?.peakExecutionMemory.max ?? null,
      name: textId(stage.name),
      description: optional(stage.description),
      stack: textId(stage.details),
      reasons: reasonIds(call),
      taskCount: optional(taskCount),
      failure: optional(failureHeadline(stage)),
      slowestTask: slowest && {
        id: slowest.identity.id,
        executor: textId(slowest.identity.executorId),
        records: slowest.inputRecords + slowest.shuffleReadRecords,
      },
    };
  }

  if (!isLazy) return { stages: phased.map(report), texts };
  // The texts must all be known before the report is masked, and so before any stage is printed.
  for (const { stage, call, taskCount } of phased) {
    textId(stage.name);
    optional(stage.description);
    textId(stage.details);
    reasonIds(call);
    optional(taskCount);
    optional(failureHeadline(stage));
    const slowest = slowestOfSeveral(stage);
    if (slowest) textId(slowest.identity.executorId);
  }
  return { stages: lazyList(phased, report), texts };
}

/** What Spark puts before the exception of the task that failed a stage. */
const ABORTED_BY_TASK = /^Job aborted due to stage failure: Task .{1,200}? \(TID \d+[^\n]{0,200}?\): /;

const slowestOfSeveral = (stage: Stage): Task | null => (stage.numTasks > 1 ? stage.slowestTask : null);

/** Spark and Hudi both wrap a task's exception in their own, so the innermost cause says most. */
function failureHeadline({ failureReason, failures }: Stage): string | null {
  const first = failures[0];
  if (failureReason === null && !first) return null;
  const text = failureReason ?? [first?.className ?? first?.reason, first?.message ?? []].flat().join(": ");
  return headline(innermostCause(failureReason ?? first?.trace ?? null) ?? text.replace(ABORTED_BY_TASK, ""));
}
