// Many operations at a glance: by type, the typical one, the slowest, and the services that slow every Nth.
import { maxBy, present } from "../../core/collections.js";
import { duration, number, times } from "../../core/format.js";
import type { Interval } from "../../core/units.js";
import { lengthOf, type Operation, type Rhythm } from "../../derive/run/model.js";
import type { Series } from "../../reports/phases/report.js";
import { summariseSeries } from "../../reports/phases/series.js";
import { type Block, type Cell, heading, note, paragraph, right, type Text, tableBlock, toned } from "../view.js";
import { barOf, type Indexed, listed, operationBlocks, phaseTitle, statusNote, typeOf } from "./phases-parts.js";

/** Up to this many are each drawn with their phases. */
const MOST_DRAWN = 3;
/** Up to this many are each given a row. */
const MOST_LISTED = 40;
const MOST_SERIES = 12;
/** Batches of one job differ by about this much for no reason. */
const CHANGED = 1.2;

/** `operations` are outermost ones. */
export function operationsBlocks(report: Indexed, operations: Operation[], track: Interval): Block[] {
  if (operations.length <= MOST_DRAWN) return operations.flatMap((each) => operationBlocks(report, each));
  const failed = operations.findLast(({ status }) => status === "failed");
  const failure = failed ? operationBlocks(report, failed, "Failed: ") : [];
  if (operations.length <= MOST_LISTED) {
    const slowest = maxBy(operations, lengthOf) as Operation;
    return [
      heading("Operations"),
      operationTable(report, operations, track),
      ...(slowest === failed ? [] : operationBlocks(report, slowest, "Slowest: ")),
      ...failure,
    ];
  }
  const all = summariseSeries(operations);
  const main = all[0] as Series;
  const byId = (id: number): Operation => report.operations[id - 1] as Operation;
  return [
    heading(`${number(operations.length)} operations`),
    ...seriesTable(all),
    ...operationBlocks(report, byId(main.typical), "Typical: "),
    heading("Slowest"),
    operationTable(report, main.slowest.map(byId), null),
    ...failure,
  ];
}

/** With a track, each row has a bar of when the operation ran. */
export function operationTable(report: Indexed, operations: Operation[], track: Interval | null): Block {
  const rows = operations.map((operation): Cell[] => {
    const { id, table, instant, batchId, start } = operation;
    const top = maxBy(operation.time.phases, ({ wallMs }) => wallMs);
    const onDriver = !top || operation.time.driverMs > top.wallMs;
    const mostly = onDriver
      ? `driver ${duration(operation.time.driverMs)}`
      : `${phaseTitle(top.phase)} ${duration(top.wallMs)}`;
    return [
      `#${id}`,
      table ?? "",
      typeOf(operation),
      batchId === null ? (instant ?? "") : `batch ${batchId}`,
      track ? barOf([operation], track, onDriver ? undefined : top.phase) : `at ${duration(start - report.start)}`,
      duration(lengthOf(operation)),
      listed([statusNote(operation), mostly].filter(present)),
    ];
  });
  return tableBlock([right(""), "", "", "", "", right("time"), "longest part"], rows);
}

function seriesTable(all: Series[]): Block[] {
  const rows = all
    .slice(0, MOST_SERIES)
    .map(({ table, type, count, totalMs, medianMs, p95Ms, trend }): Cell[] => [
      table ?? "",
      type,
      number(count),
      ...[totalMs, medianMs, p95Ms].map(duration),
      trendOf(trend),
    ]);
  const figures = ["count", "total", "median", "p95"].map(right);
  const table = tableBlock(["table", "type", ...figures, "trend"], rows);
  const more = all.length - rows.length;
  return more > 0 ? [table, note(`${number(more)} shorter kinds are in \`--json\`.`)] : [table];
}

function trendOf(trend: Series["trend"]): Text {
  if (!trend) return "";
  const { earlyMs, lateMs } = trend;
  const change = `${duration(earlyMs)} at first, ${duration(lateMs)} by the end`;
  if (lateMs > CHANGED * earlyMs) return toned("warn", `slowing: ${change}`);
  return earlyMs > CHANGED * lateMs ? `quickening: ${change}` : "steady";
}

export function rhythmBlock({ table, service, every, withMs, withoutMs }: Rhythm): Block {
  const cost = `${duration(withMs)} against ${duration(withoutMs)} (${times(withMs / Math.max(withoutMs, 1))})`;
  return paragraph(toned("warn", `One write in every ${every} to ${table} is slow because of ${service}: ${cost}.`));
}
