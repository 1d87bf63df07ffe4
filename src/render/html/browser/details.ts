import { present } from "../../../core/collections.js";
import { count, duration, number, percent, series, size, timestamp } from "../../../core/format.js";
import type { StageReport } from "../../../reports/phases/report.js";
import { phaseName } from "../../palette.js";
import type { Cell } from "../../view.js";
import { factsHtml, tableHtml, textHtml } from "../blocks.js";
import type { ChartMark } from "../chart/model.js";
import { type Content, html, type Markup } from "../markup.js";
import type { Figure, OperationSummary } from "../payload.js";

function titleOf({ id, attempt, phase, status }: StageReport): string {
  const notes = [attempt > 0 && `attempt ${attempt}`, status !== "succeeded" && status].filter(present);
  return `Stage ${id}: ${[phaseName(phase), ...notes].join(", ")}`;
}

export function tipOf(mark: ChartMark, { stages }: Figure): string {
  const stage = stages[mark.stage ?? -1];
  return stage ? `${titleOf(stage)}\n${duration(stage.durationMs)}, ${count(stage.tasks, "task")}` : (mark.tip ?? "");
}

export function detailsHtml(mark: ChartMark, { stages, texts, operations }: Figure): Markup {
  const stage = stages[mark.stage ?? -1];
  if (!stage) {
    const [title, ...lines] = (mark.tip ?? "").split("\n");
    return html`<h3>${title}</h3>${lines.map((line) => html`<p>${line}</p>`)}`;
  }
  const text = (id: number | null): string => texts[id ?? -1] ?? "";
  const operation = operations[stage.operation ?? 0];
  return html`<h3>${titleOf(stage)}</h3>
    ${operation && html`<p>${describeOperation(operation)}</p>`}
    ${stage.failure !== null && html`<p class="bad">${text(stage.failure)}</p>`}
    <div class="panes">
      <section><h4>Metrics</h4>${metricsHtml(stage)}</section>
      <section><h4>Task time</h4>${distributionHtml(stage)}${slowestTaskHtml(stage, texts, operation)}<p class="dim">${textHtml(text(stage.taskCount))}</p></section>
      <section><h4>Why this phase</h4>
        <ul>${stage.reasons.map((reason) => html`<li>${textHtml(text(reason))}</li>`)}</ul>
        ${stage.fused.length > 0 && html`<p>The same tasks also did: ${series(stage.fused.map(phaseName))}.</p>`}
        ${stage.description !== null && html`<p class="dim">Spark's UI describes it as “${text(stage.description)}”.</p>`}
      </section>
    </div>
    <details><summary>Call stack of ${text(stage.name)}</summary><pre>${text(stage.stack)}</pre></details>`;
}

function describeOperation({ type, table, instant, batchId }: OperationSummary): string {
  const where = [
    table && ` of ${table}`,
    batchId !== null && `, in batch ${batchId}`,
    instant && `, instant ${instant}`,
  ];
  return `Part of the ${type}${where.filter(present).join("")}.`;
}

function slowestTaskHtml(
  { id, phase, taskMs, slowestTask }: StageReport,
  texts: string[],
  operation?: OperationSummary,
): Content {
  const written = operation?.slowestWrite?.stageId === id ? operation.slowestWrite : null;
  if (!taskMs || !slowestTask) return null;
  const needsTable = phase === "write" && !operation?.slowestWrite;
  const rows: ([string, string] | false | null)[] = [
    [
      "Slowest task",
      `task ${slowestTask.id}, which took ${duration(taskMs.max)} and read ${count(slowestTask.records, "record")}`,
    ],
    ["Its executor", texts[slowestTask.executor] ?? ""],
    written && ["Its partition", written.partition || "the table's root"],
    written && ["Its file", written.fileId],
    needsTable && ["Its partition and file", "Not in the event log. Add `--table TABLE` to see them."],
  ];
  return factsHtml(rows.filter(present));
}

function metricsHtml({ start, durationMs, queuedMs, taskTimeMs, tasks, metrics, peakTaskMemory }: StageReport): Markup {
  const bytes = (value: number | null): string => (value ? size(value) : "");
  const lost = [
    metrics.numFailedTasks && `${metrics.numFailedTasks} failed`,
    metrics.numKilledTasks && `${metrics.numKilledTasks} killed`,
  ];
  const rows: [string, string][] = [
    ["Started", timestamp(start)],
    ["Took", `${duration(durationMs)}, with ${duration(taskTimeMs)} of task time`],
    ["First task after", duration(queuedMs)],
    ["Tasks", [number(tasks), ...lost.filter(present)].join(", ")],
    ["Input", bytes(metrics.inputBytes)],
    ["Shuffle read", bytes(metrics.shuffleReadBytes)],
    ["Shuffle write", bytes(metrics.shuffleWriteBytes)],
    ["Spill to disk", bytes(metrics.diskBytesSpilled)],
    ["Peak of a task", bytes(peakTaskMemory)],
    ["GC", metrics.executorRunTime > 0 ? `${percent(metrics.jvmGcTime / metrics.executorRunTime)} of run time` : ""],
  ];
  return factsHtml(rows.filter(([, value]) => value !== ""));
}

function distributionHtml({ taskMs, phase }: StageReport): Content {
  if (!taskMs) return html`<p>No task succeeded.</p>`;
  const rows = Object.entries(taskMs).map(([name, ms]): Cell[] => [
    name,
    { bar: [[0, ms / (taskMs.max || 1)]], phase },
    duration(ms),
  ]);
  return tableHtml([{ title: "" }, { title: "" }, { title: "", align: "right" }], rows);
}
