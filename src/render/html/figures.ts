// The charts of each kind of report.
import { groupBy, present } from "../../core/collections.js";
import { count, duration, number, size } from "../../core/format.js";
import type { Report } from "../../core/report.js";
import type { CompareReport, TrendReport } from "../../reports/compare/report.js";
import type { DiagnosisReport } from "../../reports/diagnose/report.js";
import type { PhasesReport } from "../../reports/phases/report.js";
import type { LayoutReport } from "../../reports/table/layout.js";
import type { TimelineReport } from "../../reports/table/timeline.js";
import { phaseName } from "../palette.js";
import { comparedChart } from "./chart/compared.js";
import { instantsChart } from "./chart/instants.js";
import type { Chart } from "./chart/model.js";
import { runChart } from "./chart/run.js";
import type { ColumnChart, StackedColumn } from "./columns.js";
import type { Figure } from "./payload.js";

export interface Figures {
  timeline?: Figure;
  columns?: ColumnChart[];
}

type Charted = PhasesReport | DiagnosisReport | CompareReport | TrendReport | TimelineReport | LayoutReport;

export function figuresOf(any: Report): Figures {
  const report = any as Charted;
  switch (report.kind) {
    case "phases":
      return {
        timeline: { chart: runChart(report), stages: report.stages, texts: report.texts },
        columns: batchColumns(report),
      };
    case "diagnosis":
      return report.phases ? figuresOf(report.phases) : {};
    case "compare":
      return withoutStages(comparedChart(report));
    case "trend":
      return { columns: trendColumns(report) };
    case "table-timeline":
      return withoutStages(instantsChart(report.instants, report.metadataInstants ?? []));
    case "table-layout":
      return { columns: partitionColumns(report) };
    default:
      return {};
  }
}

const withoutStages = (chart: Chart | null): Figures => (chart ? { timeline: { chart, stages: [], texts: [] } } : {});

function trendColumns({ commits }: TrendReport): ColumnChart[] {
  const chartOf = (title: string, format: ColumnChart["format"], values: (number | null)[]): ColumnChart[] => {
    const stacks = commits.map(({ instant }, index): StackedColumn => {
      const value = values[index] ?? 0;
      return { tip: `${instant}: ${format(value)}`, parts: [{ fill: "write", value }] };
    });
    return values.some(present)
      ? [{ title, format, ends: [commits[0]?.instant ?? "", commits.at(-1)?.instant ?? ""], stacks }]
      : [];
  };
  return [
    ...chartOf(
      "Time of each commit",
      duration,
      commits.map(({ durationMs }) => durationMs),
    ),
    ...chartOf(
      "Records changed by each commit",
      number,
      commits.map(({ records }) => records),
    ),
  ];
}

function batchColumns({ operations }: PhasesReport): ColumnChart[] {
  const batches = operations.filter(
    ({ batchId, parent, kind }) => batchId !== null && parent === null && kind === "write",
  );
  return [...groupBy(batches, ({ table }) => table)].flatMap(([table, writes]): ColumnChart[] => {
    if (writes.length < 2) return [];
    const stacks = writes.map(({ batchId, start, end, time }): StackedColumn => {
      const parts = [
        ...time.phases.map(({ phase, wallMs }) => ({ fill: phase, name: phaseName(phase), value: wallMs })),
        { fill: "driver" as const, name: "driver only", value: time.driverMs },
        { fill: "waiting" as const, name: "waiting for cores", value: time.waitingMs + time.concurrentMs },
      ].filter(({ value }) => value > 0);
      const lines = parts.map(({ name, value }) => `${name}: ${duration(value)}`);
      return { tip: [`Batch ${batchId}: ${duration(end - start)}`, ...lines].join("\n"), parts };
    });
    const ends: [string, string] = [`batch ${writes[0]?.batchId}`, `batch ${writes.at(-1)?.batchId}`];
    return [{ title: ["Time per batch", table].filter(present).join(": "), format: duration, ends, stacks }];
  });
}

function partitionColumns({ partitions }: LayoutReport): ColumnChart[] {
  if (partitions.curve.length < 2) return [];
  const stacks = partitions.curve.map(
    (value): StackedColumn => ({ tip: size(value), parts: [{ fill: "plain", value }] }),
  );
  return [
    { title: `Sizes of ${count(partitions.count, "partition")}`, format: size, ends: ["largest", "smallest"], stacks },
  ];
}
