// The stages of a `phases` report. A stage refers to its texts by their index, so that each text is stored once.

import { memoize } from "../../core/collections.js";
import { mapLazily } from "../../core/lazy-list.js";
import { columnNumbers, NumberTable } from "../../core/number-table.js";
import { stageTotals } from "../../derive/run/accounts.js";
import { headline } from "../../derive/run/endings.js";
import type { PhasedStage, RunTimeline, StagePhase } from "../../derive/run/model.js";
import { taskCountExplainer } from "../../derive/run/task-counts.js";
import { innermostCause } from "../../readers/spark/failures.js";
import type { Stage, Task } from "../../readers/spark/model.js";
import type { LazyPhasesReport, StageReport, TextId } from "./report.js";

const TEXT_COLUMNS = ["name", "description", "stack", "taskCount", "failure", "slowestExecutor"] as const;
const COLUMN = columnNumbers(TEXT_COLUMNS);
const NONE = -1;

/** The texts must all be known before the report is masked, and so before any stage is printed. */
interface StageTexts {
  texts: string[];
  /** The ids of each stage's texts, by its row. A view reads a stage many times, and looking its texts up takes longer. */
  ids: NumberTable;
  reasonIds: Map<StagePhase, TextId[]>;
}

export function stageReports(timeline: RunTimeline): Pick<LazyPhasesReport, "stages" | "texts"> {
  const gathered = gatherTexts(timeline);
  return { stages: mapLazily(timeline.stages, (phased) => stageReport(phased, gathered)), texts: gathered.texts };
}

function gatherTexts(timeline: RunTimeline): StageTexts {
  const texts: string[] = [];
  const textId = memoize((text: string): TextId => texts.push(text) - 1);
  const optional = (text: string | null): TextId => (text ? textId(text) : NONE);
  const reasonIds = new Map<StagePhase, TextId[]>();
  const explainTaskCount = taskCountExplainer(timeline);
  const ids = new NumberTable(TEXT_COLUMNS.length);
  const row = new Float64Array(TEXT_COLUMNS.length);

  function add(phased: PhasedStage): void {
    const { stage, call } = phased;
    row[COLUMN.name] = textId(stage.name);
    row[COLUMN.description] = optional(stage.description);
    row[COLUMN.stack] = textId(stage.details);
    if (!reasonIds.has(call)) reasonIds.set(call, call.reasons.map(textId));
    row[COLUMN.taskCount] = optional(explainTaskCount(phased));
    row[COLUMN.failure] = optional(failureHeadline(stage));
    const slowest = stage.numTasks > 1 && stage.slowestTask;
    row[COLUMN.slowestExecutor] = slowest ? textId(slowest.identity.executorId) : NONE;
    ids.write(ids.addRow(), row);
  }

  for (const phased of timeline.stages) add(phased);
  return { texts, ids, reasonIds };
}

function stageReport(phased: PhasedStage, { ids, reasonIds }: StageTexts): StageReport {
  const { row, stage, call, operation, start, end, wallMs } = phased;
  const page = ids.pageOf(row);
  const rowStart = page.startOf(row);
  const executor = page.read(rowStart, COLUMN.slowestExecutor);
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
    name: page.read(rowStart, COLUMN.name),
    description: orNull(page.read(rowStart, COLUMN.description)),
    stack: page.read(rowStart, COLUMN.stack),
    reasons: reasonIds.get(call) as TextId[],
    taskCount: orNull(page.read(rowStart, COLUMN.taskCount)),
    failure: orNull(page.read(rowStart, COLUMN.failure)),
    slowestTask: executor === NONE ? null : slowestTaskReport(stage.slowestTask as Task, executor),
  };
}

const orNull = (id: TextId): TextId | null => (id === NONE ? null : id);

const slowestTaskReport = (task: Task, executor: TextId): StageReport["slowestTask"] => ({
  id: task.identity.id,
  executor,
  records: task.inputRecords + task.shuffleReadRecords,
});

/** What Spark puts before the exception of the task that failed a stage. */
const ABORTED_BY_TASK = /^Job aborted due to stage failure: Task .{1,200}? \(TID \d+[^\n]{0,200}?\): /;

/** Spark and Hudi both wrap a task's exception in their own, so the innermost cause says most. */
function failureHeadline({ failureReason, failures }: Stage): string | null {
  const first = failures[0];
  if (failureReason === null && !first) return null;
  const text = failureReason ?? [first?.className ?? first?.reason, first?.message ?? []].flat().join(": ");
  return headline(innermostCause(failureReason ?? first?.trace ?? null) ?? text.replace(ABORTED_BY_TASK, ""));
}
