import { groupBy, sum, unique } from "../../../core/collections.js";
import { count, duration, series } from "../../../core/format.js";
import { type Millis, SECOND } from "../../../core/units.js";
import type { Gap, Operation } from "../../../derive/run/model.js";
import type { LazyPhasesReport, StageReport } from "../../../reports/phases/report.js";
import { phaseName } from "../../palette.js";
import { type Excerpt, hasFailure } from "../excerpt.js";
import { type Chart, type ChartMark, dealIntoRows, type Lane, pinAt } from "./model.js";

const MOST_LANES = 16;
const MOST_STAGE_ROWS = 4;
/** A shorter wait for a core is part of scheduling. */
const LONG_WAIT: Millis = SECOND;
const WAITING = { fill: "waiting", label: "waiting for cores" } as const;
const OUTSIDE = "Outside Hudi's operations";

/** A lane for each table, and another for each service that ran beside its writer. */
export function runChart(report: LazyPhasesReport, excerpt: Excerpt): Chart {
  const laneOf = laneNamer(report.operations);
  const operations = groupBy(excerpt.drawn, ({ id }) => laneOf(id));
  const gaps = groupBy(excerpt.gaps, ({ operation }) => laneOf(operation));
  const stages = groupBy(excerpt.stages.entries(), ([, { operation }]) => laneOf(operation));
  const lanes = unique([...operations.keys(), ...stages.keys(), ...gaps.keys()]).map((label): Lane => {
    const byDepth = groupBy(operations.get(label) ?? [], ({ parent }) => parent !== null);
    const work = [
      ...(stages.get(label) ?? []).flatMap(([index, stage]) => stageMarks(stage, index)),
      ...(gaps.get(label) ?? []).map(gapMark),
    ];
    const above = [false, true].flatMap((inner) =>
      dealIntoRows((byDepth.get(inner) ?? []).map(operationMark), "thin", 2),
    );
    return { label, rows: [...above, ...dealIntoRows(work, "thick", MOST_STAGE_ROWS)] };
  });
  const { start, end } = report;
  return {
    title: "Timeline",
    start,
    end,
    axis: "elapsed",
    lanes: [...troubleLanes(report, excerpt), ...lanes],
    cores: { start, end, ...report.cores },
  };
}

function laneNamer(operations: Operation[]): (operation: number | null) => string {
  const outermost = (operation: Operation): Operation => {
    const parent = operation.parent === null ? undefined : operations[operation.parent - 1];
    return parent ? outermost(parent) : operation;
  };
  const lanes = groupBy(operations, (operation) => {
    const { table, lane, kind } = outermost(operation);
    return JSON.stringify([table, lane > 0 && kind === "service"]);
  });
  const longestFirst = [...lanes.values()].sort((a, b) => lengthOf(b) - lengthOf(a));
  const labels = new Map<number | null, string>();
  longestFirst.forEach((members, rank) => {
    const label = rank < MOST_LANES ? labelOf(members) : "Other tables";
    for (const { id } of members) labels.set(id, label);
  });
  return (operation) => labels.get(operation) ?? OUTSIDE;
}

const lengthOf = (operations: Operation[]): number => sum(operations, ({ start, end }) => end - start);

function labelOf(members: Operation[]): string {
  const outer = members.filter(({ parent }) => parent === null);
  const table = outer[0]?.table ?? "Unnamed table";
  const beside = outer.every(({ lane, kind }) => lane > 0 && kind === "service");
  return beside ? `${table}: ${series(unique(outer.map(({ type }) => type)))}, beside the writer` : table;
}

function operationMark({ start, end, type, table, instant, status, batchId, parent }: Operation): ChartMark {
  const name = parent !== null && table?.endsWith("_metadata") ? `metadata ${type}` : type;
  const label = [batchId === null || parent !== null ? name : `batch ${batchId}: ${name}`, duration(end - start)].join(
    " ",
  );
  const tip = [label, table, instant, status !== "succeeded" && status].filter(Boolean).join("\n");
  return { start, end, fill: status === "failed" ? "failed" : "operation", label, tip, instant: instant ?? undefined };
}

function stageMarks({ start, durationMs, queuedMs, phase }: StageReport, stage: number): ChartMark[] {
  const whole: ChartMark = { start, end: start + durationMs, fill: phase, label: phaseName(phase), stage };
  if (queuedMs < LONG_WAIT) return [whole];
  const launch = start + queuedMs;
  return [
    { start, end: launch, ...WAITING, stage },
    { ...whole, start: launch },
  ];
}

function gapMark({ start, end, kind, place, cause, candidates }: Gap): ChartMark {
  const length = duration(end - start);
  if (kind === "executors") return { start, end, ...WAITING, tip: `${length} waiting for executors` };
  const why = cause ? `${cause.activity}: ${cause.evidence}` : `Could be: ${series(candidates, 6, "or")}`;
  const tip = `${length} on the driver, ${place}\n${why}`;
  return { start, end, fill: "driver", label: cause?.activity ?? "driver", tip };
}

/** Failures and lost executors have a lane each, because one often causes the other within a pixel's time. */
function troubleLanes(report: LazyPhasesReport, excerpt: Excerpt): Lane[] {
  const [failures, losses] = [failurePins(excerpt), lossPins(report)];
  return [
    {
      label: `▲ ${count(failures.length + excerpt.hiddenFailures, "failure")}`,
      rows: dealIntoRows(failures, "pins", 1),
    },
    { label: `◆ ${count(losses.length, "lost executor")}`, rows: dealIntoRows(losses, "pins", 1) },
  ].filter(({ rows }) => rows.length > 0);
}

/** A pin for each stage in which a task failed, and for each operation that failed on the driver. */
function failurePins({ stages, drawn }: Excerpt): ChartMark[] {
  const inStages = [...stages.entries()]
    .filter(([, stage]) => hasFailure(stage))
    .map(([stage, { start, durationMs }]): ChartMark => ({ ...pinAt(start + durationMs), fill: "failed", stage }));
  const failedStages = stages.filter(({ status }) => status === "failed");
  const onDriver = drawn
    .filter(({ status, parent }) => status === "failed" && parent === null)
    .filter(({ start, end }) => !failedStages.some((stage) => stage.start >= start && stage.start <= end))
    .map(({ end, type, error }): ChartMark => {
      return { ...pinAt(end), fill: "failed", tip: `The ${type} failed on the driver\n${error ?? ""}` };
    });
  return [...inStages, ...onDriver];
}

function lossPins({ executors }: LazyPhasesReport): ChartMark[] {
  return executors.flatMap(({ id, lost, removed, removedReason }): ChartMark[] =>
    lost && removed !== null
      ? [{ ...pinAt(removed), fill: "lost-executor", tip: `Executor ${id} was lost\n${removedReason ?? ""}` }]
      : [],
  );
}
