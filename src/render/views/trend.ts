import { maxBy, present } from "../../core/collections.js";
import { count, duration, number, size, times, timestamp } from "../../core/format.js";
import type { TrendReport, Turn, Typical } from "../../reports/compare/report.js";
import { canTurnInTime, LEAST_COMMITS } from "../../reports/compare/turns.js";
import { type Block, type Cell, listSection, right, tableBlock, type View } from "../view.js";

/** A volume explains a turn in time when it moved by at least this power of the same ratio. */
const IN_STEP = 0.7;

export function view(report: TrendReport): View {
  const { turns, periods, commits, table, source } = report;
  return {
    title: `${table ?? source}: the trend of ${count(commits.length, "commit")}`,
    verdict: verdictOf(report),
    blocks: [...(periods.length > 0 ? [periodTable(periods)] : []), ...listSection("Changes", turns.map(turnLines))],
  };
}

function verdictOf({ turns, commits }: TrendReport): View["verdict"] {
  const last = turns.at(-1);
  if (last) {
    const slower = last.of === "duration" && ratioOf(last, "durationMs") > 1;
    return { text: [turnText(last), causeOf(last)].filter(present).join(" "), tone: slower ? "warn" : "strong" };
  }
  if (commits.length < LEAST_COMMITS)
    return { text: `Too few commits to show a lasting change: that takes ${LEAST_COMMITS}.`, tone: "dim" };
  return canTurnInTime(commits)
    ? { text: "Neither the time nor the volume of commits shows a lasting change.", tone: "good" }
    : { text: "The volume of commits shows no lasting change. Their time is not known.", tone: "dim" };
}

const ratioOf = ({ before, after }: Turn, field: "durationMs" | "records" | "recordsWritten" | "files"): number =>
  Math.max(after[field] ?? 0, 1) / Math.max(before[field] ?? 0, 1);

const timeOf = ({ durationMs }: Typical): string => (durationMs === null ? "unknown" : duration(durationMs));

function turnText(turn: Turn): string {
  const { of, before, after, shape, instant, start } = turn;
  const moved =
    of === "duration"
      ? `${timeOf(before)} to ${timeOf(after)}`
      : `${number(before.records)} to ${count(after.records, "record")}`;
  const when = start === null ? instant : `${timestamp(start)} (${instant})`;
  return `A typical commit went from ${moved}, ${shape === "step" ? "at" : "gradually, around"} ${when}.`;
}

function causeOf(turn: Turn): string | null {
  if (turn.of !== "duration") return null;
  const inStep = (field: "records" | "recordsWritten" | "files"): boolean =>
    Math.log(ratioOf(turn, field)) / Math.log(ratioOf(turn, "durationMs")) >= IN_STEP;
  const slower = ratioOf(turn, "durationMs") > 1;
  if (inStep("records")) return `That is in step with the data: ${times(ratioOf(turn, "records"))} the records.`;
  if (inStep("recordsWritten"))
    return `The input does not explain it, but commits rewrite ${slower ? "more" : "less"} of the table.`;
  if (inStep("files")) return `The input does not explain it, but commits touch ${slower ? "more" : "fewer"} files.`;
  return "Volume does not explain it. Compare an event log from each side with `hudi-rca compare BEFORE AFTER`.";
}

function turnLines(turn: Turn): string[] {
  const { before, after, schemaChanged } = turn;
  return [
    turnText(turn),
    `Records ${number(before.records)} → ${number(after.records)}, written ${size(before.bytes)} → ${size(after.bytes)}, files ${number(before.files)} → ${number(after.files)}.`,
    before.operation !== after.operation &&
      `The usual operation went from ${before.operation ?? "unknown"} to ${after.operation ?? "unknown"}.`,
    schemaChanged && "The schema changed at about the same commit.",
  ].filter(present);
}

function periodTable(periods: TrendReport["periods"]): Block {
  const longest = maxBy(periods, ({ durationMs }) => durationMs ?? 0)?.durationMs || 1;
  const rows = periods.map((period): Cell[] => [
    period.start === null ? period.instant : timestamp(period.start),
    number(period.commits),
    timeOf(period),
    { bar: period.durationMs ? [[0, period.durationMs / longest]] : [], phase: "write" },
    number(period.records),
    size(period.bytes),
    number(period.files),
  ]);
  const volumes = ["records", "written", "files"].map(right);
  return tableBlock(["from", right("commits"), right("median time"), "", ...volumes], rows);
}
