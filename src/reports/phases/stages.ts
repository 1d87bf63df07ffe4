// The stages of a `phases` report. A stage refers to its texts by their index, so that each text is stored once.

import { memoize } from "../../core/collections.js";
import { mapLazily } from "../../core/lazy-list.js";
import { stageTotals } from "../../derive/run/accounts.js";
import { headline } from "../../derive/run/endings.js";
import type { PhasedStage, RunTimeline, StagePhase } from "../../derive/run/model.js";
import { taskCountExplainer } from "../../derive/run/task-counts.js";
import { innermostCause } from "../../readers/spark/failures.js";
import type { Stage, Task } from "../../readers/spark/model.js";
import type { LazyPhasesReport, StageReport, TextId } from "./report.js";

/** The fields of a stage that refer to texts. */
type StageTexts = Pick<
  StageReport,
  "name" | "description" | "stack" | "reasons" | "taskCount" | "failure" | "slowestTask"
>;

export function stageReports(timeline: RunTimeline): Pick<LazyPhasesReport, "stages" | "texts"> {
  const texts: string[] = [];
  const textId = memoize((text: string): TextId => texts.push(text) - 1);
  const optional = (text: string | null): TextId | null => (text ? textId(text) : null);
  const reasonIds = memoize(({ reasons }: StagePhase) => reasons.map(textId));
  const explainTaskCount = taskCountExplainer(timeline);

  function textsOf(phased: PhasedStage): StageTexts {
    const { stage, call } = phased;
    return {
      name: textId(stage.name),
      description: optional(stage.description),
      stack: textId(stage.details),
      reasons: reasonIds(call),
      taskCount: optional(explainTaskCount(phased)),
      failure: optional(failureHeadline(stage)),
      slowestTask: stage.numTasks > 1 ? slowestTaskReport(stage.slowestTask) : null,
    };
  }

  const slowestTaskReport = (task: Task | null): StageReport["slowestTask"] =>
    task && {
      id: task.identity.id,
      executor: textId(task.identity.executorId),
      records: task.inputRecords + task.shuffleReadRecords,
    };

  function report(phased: PhasedStage): StageReport {
    const { stage, call, operation, start, end, wallMs } = phased;
    const { name, description, stack, reasons, taskCount, failure, slowestTask } = textsOf(phased);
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
      queuedMs: Math.max(0, Math.min(stage.launched ?? start, end) - start),
      wallMs,
      taskTimeMs: stage.taskTimeMs,
      tasks: stage.numTasks,
      metrics: stageTotals(stage),
      taskMs: stage.quantiles?.duration ?? null,
      peakTaskMemory: stage.peakTaskMemory,
      name,
      description,
      stack,
      reasons,
      taskCount,
      failure,
      slowestTask,
    };
  }

  // The texts must all be known before the report is masked, and so before any stage is printed.
  for (const phased of timeline.stages) textsOf(phased);
  return { stages: mapLazily(timeline.stages, report), texts };
}

/** What Spark puts before the exception of the task that failed a stage. */
const ABORTED_BY_TASK = /^Job aborted due to stage failure: Task .{1,200}? \(TID \d+[^\n]{0,200}?\): /;

/** Spark and Hudi both wrap a task's exception in their own, so the innermost cause says most. */
function failureHeadline({ failureReason, failures }: Stage): string | null {
  const first = failures[0];
  if (failureReason === null && !first) return null;
  const text = failureReason ?? [first?.className ?? first?.reason, first?.message ?? []].flat().join(": ");
  return headline(innermostCause(failureReason ?? first?.trace ?? null) ?? text.replace(ABORTED_BY_TASK, ""));
}
