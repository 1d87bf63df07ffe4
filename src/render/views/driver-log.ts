import { groupBy } from "../../core/collections.js";
import { count, duration, series } from "../../core/format.js";
import { lastPathPart } from "../../core/json.js";
import { wallClock } from "../../derive/run/driver/model.js";
import { lengthOf } from "../../derive/run/model.js";
import type { DriverLogReport, DriverLogWrite } from "../../reports/phases/driver-log.js";
import { findingsSection, titledAnswerFrom } from "../findings.js";
import {
  type Block,
  type Cell,
  heading,
  note,
  right,
  tableBlock,
  toned,
  type View,
  type ViewOptions,
} from "../view.js";
import { everyCheck } from "./checks.js";
import { activityName, barOf, shareOf } from "./phases-parts.js";

const MOST_WRITES = 10;
const MOST_PARTS = 3;
const COARSE =
  "A driver log gives a coarse timeline, on its own clock. The event log adds phases, tasks, skew and spill: `hudi-rca phases EVENT_LOG --driver-log FILE`.";

const wordsOf = (activity: string | null): string =>
  activity === null ? "not shown by the log" : activityName(activity);

export function view(report: DriverLogReport, { verbose }: ViewOptions = {}): View {
  const { source, start, findings, finished } = report;
  const named = report.time.filter(({ activity }) => activity !== null).slice(0, MOST_PARTS);
  const most = named.map(({ activity, ms }) => `${wordsOf(activity)} (${shareOf(ms, report)})`);
  const lead = most.length > 0 ? `Most time went to ${series(most)}.` : "The log shows no step of Hudi's.";
  return {
    title: `${lastPathPart(source)}  ${wallClock(start)}  ${duration(lengthOf(report))}`,
    verdict: { text: finished ? lead : `${lead} The log is unfinished.`, tone: finished ? "strong" : "warn" },
    answer: findings[0] && titledAnswerFrom(findings[0]),
    blocks: [
      timeTable(report),
      ...writeBlocks(report),
      ...findingsSection("Also found", findings, findings[0]),
      ...(verbose ? everyCheck(report.checked) : []),
      note(COARSE),
    ],
  };
}

function timeTable(report: DriverLogReport): Block {
  const stretches = groupBy(report.stretches, ({ activity }) => activity);
  const rows = report.time.map(({ activity, ms, inStagesMs }): Cell[] => [
    wordsOf(activity),
    barOf(stretches.get(activity) ?? [], report),
    duration(ms),
    shareOf(ms, report),
    toned("dim", inStagesMs > 0 ? `${duration(inStagesMs)} in stages` : ""),
  ]);
  return tableBlock(["", "", right(""), right(""), right("")], rows);
}

function writeBlocks({ writes }: DriverLogReport): Block[] {
  if (writes.length === 0) return [];
  const slowest = writes.toSorted((a, b) => lengthOf(b) - lengthOf(a)).slice(0, MOST_WRITES);
  const title = count(writes.length, "write") + (writes.length > MOST_WRITES ? `: the slowest ${MOST_WRITES}` : "");
  const rows = slowest.sort((a, b) => a.line - b.line).map(writeRow);
  return [heading(title), tableBlock(["instant", "type", "took", "line", "most of it"], rows)];
}

function writeRow(write: DriverLogWrite): Cell[] {
  const [most] = write.time;
  return [
    write.instant,
    write.committed ? (write.type ?? "write") : toned("warn", "not committed"),
    duration(lengthOf(write)),
    String(write.line),
    most ? `${wordsOf(most.activity)}, ${duration(most.ms)}` : "",
  ];
}
