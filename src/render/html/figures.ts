// The charts of each kind of report.

import { groupBy, present, unique } from "../../core/collections.js";
import { count, duration, number, size } from "../../core/format.js";
import { mapLazily } from "../../core/lazy-list.js";
import type { Report } from "../../core/report.js";
import type { Interval } from "../../core/units.js";
import type { CompareReport, TrendReport } from "../../reports/compare/report.js";
import type { LazyDiagnosisReport } from "../../reports/diagnose/report.js";
import type { LazyPhasesReport } from "../../reports/phases/report.js";
import type { LayoutReport } from "../../reports/table/layout.js";
import type { RecordReport } from "../../reports/table/record/report.js";
import type { ShowReport } from "../../reports/table/show.js";
import type { TimelineReport } from "../../reports/table/timeline.js";
import type { BarChart, StackedBar } from "./bars.js";
import { comparedChart } from "./chart/compared.js";
import { instantsChart } from "./chart/instants.js";
import type { Chart } from "./chart/model.js";
import { recordChart } from "./chart/record.js";
import { runChart } from "./chart/run.js";
import { excerptOf } from "./excerpt.js";
import { ledgerBars } from "./ledger-bars.js";
import type { Figure } from "./payload.js";

export interface Figures {
  timeline?: Figure;
  bars?: BarChart[];
}

type Charted =
  | LazyPhasesReport
  | LazyDiagnosisReport
  | CompareReport
  | TrendReport
  | TimelineReport
  | ShowReport
  | LayoutReport
  | RecordReport;

/** `focus` is the part of a run that the user asked about. */
export function chooseFigures(any: Report, focus?: Interval): Figures {
  const report = any as Charted;
  switch (report.kind) {
    case "phases":
      return { timeline: runFigure(report, focus), bars: [...batchBars(report, focus), ...runLedgerBars(report)] };
    case "diagnosis":
      if (report.rows) return { bars: examinedBars(report.rows, report.table) };
      return report.phases ? chooseFigures(report.phases) : {};
    case "compare":
      return withoutStages(comparedChart(report));
    case "trend":
      return { bars: trendBars(report) };
    case "table-timeline":
      return {
        ...withoutStages(instantsChart(report.instants, report.metadataInstants ?? [])),
        bars: instantBars(report),
      };
    case "table-show":
      return { bars: instantBars(report) };
    case "table-record":
      return withoutStages(recordChart(report));
    case "table-layout":
      return { bars: partitionBars(report) };
    default:
      return {};
  }
}

function runFigure(report: LazyPhasesReport, focus?: Interval): Figure {
  const excerpt = excerptOf(report, focus);
  const { stages, texts, note } = excerpt;
  const operations: Figure["operations"] = {};
  for (const id of unique(stages.map(({ operation }) => operation ?? 0))) {
    const operation = report.operations[id - 1];
    if (!operation) continue;
    const { type, table, instant, batchId, written } = operation;
    operations[id] = { type, table, instant, batchId, slowestWrite: written?.slowestTask ?? null };
  }
  return { chart: { ...runChart(report, excerpt), focus, note }, stages, texts, operations };
}

const withoutStages = (chart: Chart | null): Figures =>
  chart ? { timeline: { chart, stages: [], texts: [], operations: {} } } : {};

function runLedgerBars({ ledgers, operations }: LazyPhasesReport): BarChart[] {
  return [...groupBy(ledgers, ({ operationId }) => operations[operationId - 1]?.table ?? null)].flatMap(
    ([table, writes]) =>
      ledgerBars(
        mapLazily(writes, ({ operationId, operation, ledger }) => ({ name: `#${operationId} ${operation}`, ledger })),
        table,
      ),
  );
}

function examinedBars({ ledgers }: NonNullable<LazyDiagnosisReport["rows"]>, table: string | null): BarChart[] {
  return ledgerBars(
    ledgers.map(({ instant, operation, ledger }) => ({ name: instant ?? operation, ledger })),
    table,
  );
}

function instantBars({ instants, table }: TimelineReport | ShowReport): BarChart[] {
  return ledgerBars(
    instants.map(({ time, ledger }) => ({ name: time, ledger })),
    table.name,
  );
}

function trendBars({ commits }: TrendReport): BarChart[] {
  const chartOf = (title: string, format: BarChart["format"], field: "durationMs" | "records"): BarChart[] => {
    const bars = commits.flatMap((commit): StackedBar[] => {
      const value = commit[field];
      return value === null ? [] : [{ name: commit.instant, parts: [{ fill: "plain", value }] }];
    });
    return bars.length > 0 ? [{ title, format, bars }] : [];
  };
  return [
    ...chartOf("Time of each commit", duration, "durationMs"),
    ...chartOf("Records changed by each commit", number, "records"),
  ];
}

function batchBars({ operations }: LazyPhasesReport, focus?: Interval): BarChart[] {
  const batches = operations.filter(
    ({ batchId, parent, kind }) => batchId !== null && parent === null && kind === "write",
  );
  return [...groupBy(batches, ({ table }) => table)].flatMap(([table, writes]): BarChart[] => {
    if (writes.length < 2) return [];
    const bars = mapLazily(writes, ({ batchId, start, end, time }): StackedBar => {
      const parts = [
        ...time.phases.map(({ phase, wallMs }) => ({ fill: phase, value: wallMs })),
        { fill: "driver" as const, value: time.driverMs },
        { fill: "waiting" as const, value: time.waitingMs + time.concurrentMs },
      ].filter(({ value }) => value > 0);
      return { name: `batch ${batchId}`, parts, isInFocus: focus && start < focus.end && end > focus.start };
    });
    return [{ title: ["Time per batch", table].filter(present).join(": "), format: duration, bars }];
  });
}

/** The report names the largest partitions. Of the others it keeps the sizes, at even steps if there are many. */
function partitionBars({ partitions }: LayoutReport): BarChart[] {
  const { curve, largest } = partitions;
  if (curve.length < 2) return [];
  const barOf = (name: string, value: number): StackedBar => ({ name, parts: [{ fill: "plain", value }] });
  const named = largest.map(({ path, bytes }) => barOf(path, bytes));
  const title = `Sizes of ${count(partitions.count, "partition")}`;
  if (partitions.count === named.length) return [{ title, format: size, bars: named }];
  const others = curve.flatMap((bytes, index) => {
    const rank = 1 + Math.round((index * (partitions.count - 1)) / (curve.length - 1));
    return rank > named.length ? [barOf(`number ${number(rank)} by size`, bytes)] : [];
  });
  return [{ title, format: size, bars: [...named, ...others] }];
}
