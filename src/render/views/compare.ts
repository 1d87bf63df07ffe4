import { maxBy, present } from "../../core/collections.js";
import { count, duration, number, percent, series, shellWord, size, timestamp, truncate } from "../../core/format.js";
import { type Millis, SECOND } from "../../core/units.js";
import { lengthOf } from "../../derive/run/model.js";
import type {
  Changed,
  ComparedPart,
  ComparedRun,
  CompareReport,
  Difference,
  OperationGroup,
} from "../../reports/compare/report.js";
import { RUN_TUNABLES } from "../../reports/phases/findings.js";
import { findingsSection, titledAnswerFrom } from "../findings.js";
import {
  type Answer,
  type Block,
  type Cell,
  facts,
  heading,
  note,
  paragraph,
  presentRows,
  right,
  type Span,
  section,
  tableBlock,
  toned,
  type View,
} from "../view.js";
import { describeRule } from "./checks.js";
import { phaseTitle } from "./phases-parts.js";
import { comparedReadBlocks, readsChange } from "./scans.js";

/** Two runs of one job differ by about this share. */
const NOISE = 0.05;
/** A part below this share of its group gets no row. */
const SLIGHT = 0.01;
const MOST_GROUPS = 6;
const MOST_SETTINGS = 40;
const MOST_LEADS = 3;
const LONGEST_VALUE = 60;

const signed = (ms: Millis): string => (ms > 0 ? `+${duration(ms)}` : ms < 0 ? duration(ms) : "");

export function view(report: CompareReport): View {
  const { before, after, groups, findings, resolved } = report;
  const noiseMs = Math.max(lengthOf(before) * NOISE, SECOND);
  const shown = groups.filter(
    (group, at) => at === 0 || group.parts.some((part) => Math.abs(part.difference.totalMs) >= noiseMs / 5),
  );
  const hidden = groups.length - Math.min(shown.length, MOST_GROUPS);
  const changes = groups.flatMap(({ parts }) => parts.map(({ difference }) => Math.abs(difference.totalMs)));
  const widestMs = maxBy(changes, (ms) => ms) || 1;
  const runLine = (run: ComparedRun): string =>
    `${duration(lengthOf(run))} from ${timestamp(run.start)}, ${run.source}`;
  const answer = answerOf(report, noiseMs);
  const mended = resolved.map((id) => describeRule(id, RUN_TUNABLES)).join("; ");
  return {
    title: `${after.name ?? "Two runs"}: before and after`,
    verdict: verdictOf(report, noiseMs),
    answer,
    blocks: [
      facts(["Before", runLine(before)], ["After", runLine(after)], ["Difference", splitText(report.difference)]),
      ...shown.slice(0, MOST_GROUPS).flatMap((group) => groupBlocks(group, noiseMs, widestMs)),
      ...(hidden > 0 ? [note(`Not shown: ${count(hidden, "group")} of work that changed less.`)] : []),
      ...comparedReadBlocks(report.reads),
      ...changeBlocks(report),
      ...findingsSection("New advice", findings, answer?.finding),
      ...(mended ? [paragraph(toned("good", `No longer found: ${mended}.`))] : []),
    ],
  };
}

interface PlacedPart {
  group: OperationGroup;
  part: ComparedPart;
}

/** The part that moved furthest in the direction of the whole. */
function largestChange({ groups, difference }: CompareReport): PlacedPart | undefined {
  const parts = groups.flatMap((group) => group.parts.map((part) => ({ group, part })));
  return maxBy(parts, ({ part }) => part.difference.totalMs * Math.sign(difference.totalMs));
}

/** `the index lookup phase of the upsert on trips`. */
function placeOf({ group: { before, after }, part }: PlacedPart): string {
  const [type, table] = [arrow(before.type, after.type), arrow(before.table, after.table)];
  const isDriver = part.part === "driver";
  if (!type) return isDriver ? "the driver's time outside Hudi operations" : "work outside Hudi operations";
  const operation = `the ${type}${table && ` on ${table}`}`;
  if (isDriver) return `the driver's time during ${operation}`;
  return partName(part) === type ? operation : `the ${partName(part)} phase of ${operation}`;
}

function answerOf(report: CompareReport, noiseMs: Millis): Answer | undefined {
  const { after, difference, findings } = report;
  const source = shellWord(after.source);
  if (after.failed || !after.finished) return { rows: [["Do", `Find out why with \`hudi-rca diagnose ${source}\`.`]] };
  if (difference.totalMs < noiseMs) return undefined;
  if (findings[0]) return titledAnswerFrom(findings[0]);
  const part = largestChange(report)?.part;
  const rows = presentRows(part && hasLeads(part, noiseMs) && ["Why", leadText(part)], [
    "Do",
    `See that time in detail with \`hudi-rca phases ${source} --stages\`.`,
  ]);
  return { rows };
}

/** Whether a changed setting may explain a part's change. */
const hasLeads = ({ changes, difference }: ComparedPart, noiseMs: Millis): boolean =>
  changes.length > 0 && Math.abs(difference.workMs) >= noiseMs / 2;

function verdictOf(report: CompareReport, noiseMs: Millis): View["verdict"] {
  const { before, after, difference, reads } = report;
  const { totalMs } = difference;
  const times = `${duration(lengthOf(before))} before and ${duration(lengthOf(after))} after`;
  if (after.failed || !after.finished) {
    return { text: `The second run ${after.failed ? "failed" : "has not ended"}: ${times}.`, tone: "bad" };
  }
  if (Math.abs(totalMs) < noiseMs) return { text: `About the same: ${times}.${readsChange(reads)}`, tone: "good" };
  const sign = Math.sign(totalMs);
  const [cause] = maxBy(causesOf(difference), ([, ms]) => ms * sign) ?? [];
  const largest = largestChange(report);
  const where = largest && ` The largest change is ${signed(largest.part.difference.totalMs)} in ${placeOf(largest)}.`;
  const share = percent(Math.abs(totalMs) / Math.max(lengthOf(before), 1));
  return {
    text: `${sign > 0 ? "Slower" : "Faster"} by ${duration(Math.abs(totalMs))} (${share}), mostly from ${cause}.${where ?? ""}${readsChange(reads)}`,
    tone: sign > 0 ? "warn" : "good",
  };
}

function causesOf({ dataMs, clusterMs, workMs }: Difference): [cause: string, ms: Millis][] {
  return [
    [dataMs > 0 ? "more data" : "less data", dataMs],
    [clusterMs > 0 ? "fewer cores" : "more cores", clusterMs],
    [workMs > 0 ? "slower or added work" : "faster or dropped work", workMs],
  ];
}

function splitText(difference: Difference): string {
  const causes = causesOf(difference).filter(([, ms]) => ms !== 0);
  const split = causes.map(([cause, ms]) => `${signed(ms)} from ${cause}`).join(", ");
  return causes.length > 0 ? `${signed(difference.totalMs) || "none"}: ${split}` : "none";
}

const partName = ({ part }: ComparedPart): string => (part === "driver" ? "driver only" : phaseTitle(part));
const arrow = (before: string | null, after: string | null): string =>
  before !== null && after !== null && before !== after ? `${before} → ${after}` : (before ?? after ?? "");

function groupName({ before, after }: OperationGroup): string {
  if (before.type === null && after.type === null) return "the time outside Hudi operations";
  return `${arrow(before.table, after.table)} ${arrow(before.type, after.type)}`.trim();
}

function groupBlocks(group: OperationGroup, noiseMs: Millis, widestMs: Millis): Block[] {
  const { before, after, parts } = group;
  const lone = before.operations === 0 ? "only after" : "only before";
  const notes = [
    `${duration(before.wallMs)} → ${duration(after.wallMs)}`,
    before.operations + after.operations > 0 &&
      (before.operations && after.operations
        ? `operations: ${arrow(number(before.operations), number(after.operations))}`
        : lone),
    before.records !== null &&
      after.records !== null &&
      `records: ${arrow(number(before.records), number(after.records))}`,
    before.index && after.index && before.index !== after.index && `index: ${arrow(before.index, after.index)}`,
  ].filter(present);
  const rowOf = (part: ComparedPart): Cell[] => {
    const { totalMs, dataMs } = part.difference;
    const notable = Math.abs(totalMs) >= noiseMs / 2;
    const change: Span = notable
      ? toned(totalMs > 0 ? "warn" : "good", signed(totalMs))
      : toned("dim", signed(totalMs));
    const reach = 0.5 + totalMs / widestMs / 2;
    return [
      partName(part),
      duration(part.before.wallMs),
      duration(part.after.wallMs),
      change,
      {
        bar: totalMs === 0 ? [] : [[Math.min(reach, 0.5), Math.max(reach, 0.5)]],
        ...(part.part !== "driver" && { phase: part.part }),
      },
      notable
        ? [dataMs !== 0 && `${signed(dataMs)} from ${volumeText(part)}`, ...symptomsOf(part)].filter(present).join("; ")
        : "",
    ];
  };
  const name = groupName(group);
  const shown = parts.filter(
    (part) => part.before.wallMs + part.after.wallMs >= (before.wallMs + after.wallMs) * SLIGHT,
  );
  return [
    heading([(before.type ?? after.type) ? name : "Outside Hudi operations", toned("dim", `  ${notes.join(", ")}`)]),
    tableBlock(["", right("before"), right("after"), right("change"), "", ""], shown.map(rowOf)),
    ...parts.filter((part) => hasLeads(part, noiseMs)).map((part) => paragraph(leadText(part))),
  ];
}

function leadText(part: ComparedPart): string {
  const value = (text: string | null): string => truncate(text ?? "not shown", LONGEST_VALUE);
  const changes = part.changes.map(({ key, before, after }) => `\`${key}\` (${value(before)} → ${value(after)})`);
  return `The ${signed(part.difference.workMs)} of work in ${partName(part)} may come from ${series(changes, MOST_LEADS, "or")}.`;
}

function volumeText({ volume }: ComparedPart): string {
  if (!volume) return "volume";
  return volume.of === "input bytes"
    ? `${size(volume.before)} → ${size(volume.after)} of input`
    : `${number(volume.before)} → ${number(volume.after)} ${volume.of}`;
}

/** What at least doubled or halved. */
function symptomsOf({ before, after }: ComparedPart): string[] {
  const moved = (a: number, b: number): boolean => Math.max(a, b) > 0 && Math.max(a, b) >= 2 * Math.min(a, b);
  const gcMatters = [before, after].some(({ gcMs, taskTimeMs }) => gcMs > taskTimeMs / 10);
  return [
    before.tasks * after.tasks > 0 &&
      moved(before.tasks, after.tasks) &&
      `${number(before.tasks)} → ${number(after.tasks)} tasks`,
    moved(before.spilledBytes, after.spilledBytes) &&
      `${size(before.spilledBytes)} → ${size(after.spilledBytes)} spilled`,
    gcMatters && moved(before.gcMs, after.gcMs) && `${duration(before.gcMs)} → ${duration(after.gcMs)} of GC`,
  ].filter(present);
}

function changeBlocks({ environment, settings, defaults }: CompareReport): Block[] {
  const value = (text: string | null): Span =>
    text === null ? toned("dim", "not shown") : truncate(text, LONGEST_VALUE);
  const row = ({ key, before, after }: Changed, note = ""): Cell[] => [key + note, value(before), value(after)];
  const rows = [
    ...[...environment, ...settings.slice(0, MOST_SETTINGS)].map((changed) => row(changed)),
    ...defaults.map((changed) => row(changed, " (default)")),
  ];
  if (rows.length === 0) return [paragraph("The logs show no change in versions, cluster or settings.")];
  const more = settings.length - MOST_SETTINGS;
  const rest = more > 0 && note(`\`--json\` has ${count(more, "more setting")}.`);
  return section("What changed", tableBlock(["", "before", "after"], rows), rest);
}
