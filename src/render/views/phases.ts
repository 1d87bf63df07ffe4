import { compareText, maxBy, present } from "../../core/collections.js";
import { InputError } from "../../core/errors.js";
import { count, duration, timestamp, truncate } from "../../core/format.js";
import { type EpochMs, type Interval, type Millis, SECOND } from "../../core/units.js";
import { lengthOf, type Operation } from "../../derive/run/model.js";
import { settingsInEffect } from "../../derive/run/settings.js";
import { RUN_TUNABLES } from "../../reports/phases/findings.js";
import type { LazyPhasesReport } from "../../reports/phases/report.js";
import { findingsSection } from "../findings.js";
import {
  type Answer,
  type Block,
  heading,
  listSection,
  note,
  paragraph,
  section,
  tableBlock,
  toned,
  type View,
  type ViewOptions,
} from "../view.js";
import { everyCheck, unexaminedNote, unexaminedRules } from "./checks.js";
import { lostExecutorsSection } from "./lost-executors.js";
import { gapNote, type Indexed, indexed, operationBlocks, overlaps, spanOf, timeTable } from "./phases-parts.js";
import { stageBlocks, stageTable } from "./phases-stages.js";
import { operationsBlocks, operationTable, rhythmBlock } from "./phases-summary.js";
import { conclusion } from "./phases-verdict.js";
import { scanBlocks } from "./scans.js";

export type Moment = { afterMs: Millis } | { at: EpochMs };

/** The part of a run to show. Without any of these, all of it. */
export interface PhasesFocus extends ViewOptions {
  since?: Moment;
  until?: Moment;
  operation?: string;
  batch?: number;
  stages?: boolean;
  stage?: number;
}

const MOST_GAPS = 3;
/** A shorter gap is not worth a reader's attention. */
const NOTABLE_GAP = { ms: 5 * SECOND, share: 0.02 };

export function view(whole: LazyPhasesReport, focus: PhasesFocus = {}): View {
  const report = indexed(whole);
  const title = titleLine(report);
  if (focus.stage !== undefined) {
    const blocks = stageView(report, focus.stage);
    return { title, blocks, focus: cover(report.stages.filter(({ id }) => id === focus.stage).map(spanOf)) };
  }
  if (focus.operation !== undefined || focus.batch !== undefined) {
    const operations = chosen(report, focus);
    const blocks = operations.flatMap((operation) => operationView(report, operation, focus));
    return { title, blocks, focus: cover(operations) };
  }
  if (focus.since || focus.until) {
    const range = chosenRange(report, focus);
    return { title, blocks: rangeView(report, range, focus), focus: range };
  }
  const { verdict, answer } = conclusion(report);
  return { title, verdict, answer, blocks: overview(report, adviceBlocks(report, answer, focus), focus) };
}

/** The shortest interval that holds all of these. */
const cover = (intervals: Interval[]): Interval =>
  intervals.reduce((all, { start, end }) => ({ start: Math.min(all.start, start), end: Math.max(all.end, end) }), {
    start: Infinity,
    end: -Infinity,
  });

function titleLine({ application, hudiVersion, sparkVersion, operations, ...span }: Indexed): string {
  const hudi = hudiVersion ? `Hudi ${hudiVersion.value}` : operations.length > 0 && "Hudi (release unknown)";
  const versions = [hudi, sparkVersion && `Spark ${sparkVersion.value}`].filter(present).join(" on ");
  const name = truncate(application.name ?? application.id ?? span.source, 60);
  return [name, timestamp(span.start), duration(lengthOf(span)), versions].filter(present).join("  ");
}

function adviceBlocks({ findings, checked }: Indexed, answer: Answer | undefined, { verbose }: ViewOptions): Block[] {
  const scope = unexaminedRules(checked).length > 0 ? ", in what could be checked" : "";
  return [
    ...findingsSection(answer?.finding ? "More advice" : "Advice", findings, answer?.finding),
    ...(answer ? [] : [paragraph(toned("good", `Nothing worth changing${scope}.`))]),
    ...(verbose ? everyCheck(checked) : unexaminedNote(checked, RUN_TUNABLES)),
  ];
}

function overview(report: Indexed, advice: Block[], focus: PhasesFocus): Block[] {
  const outermost = report.children.get(null) ?? [];
  const [only] = outermost;
  const isWholeRun = only !== undefined && outermost.length === 1 && lengthOf(only) >= 0.9 * lengthOf(report);
  const slowest = maxBy(outermost, lengthOf);
  const closer = [
    slowest && `\`--operation ${slowest.id}\``,
    "`--stages`",
    outermost.length > 1 && "`--since` and `--until`",
  ];
  const unjoined = outermost.some(({ kind }) => kind === "write") && outermost.every(({ written }) => !written);
  const unexplained = report.gaps.some((gap) => gap.cause === null && lengthOf(gap) >= NOTABLE_GAP.ms);
  const lacksDriverLog = !report.checked.some(({ id }) => id === "lock-wait");
  const more = [
    unjoined && "`--table` adds what each commit wrote.",
    unexplained && lacksDriverLog && "`--driver-log` names the time with no task.",
  ];
  return [
    ...(isWholeRun
      ? []
      : [heading("Whole run"), timeTable(report, report, report.time, report.stages, report.operations)]),
    ...operationsBlocks(report, outermost, report),
    ...report.rhythms.map(rhythmBlock),
    ...gapBlocks(report, report),
    ...lostExecutorsSection(report, report),
    ...(focus.stages ? stageTable(report.stages, report) : []),
    ...scanBlocks(report),
    ...advice,
    note([`Look closer with ${closer.filter(present).join(", ")}.`, ...more].filter(present).join(" ")),
  ];
}

function chosen({ operations }: Indexed, { operation, batch }: PhasesFocus): Operation[] {
  const id = operation?.replace(/^#/, "");
  const found = operations.filter((each) =>
    id === undefined ? each.batchId === batch && each.parent === null : String(each.id) === id || each.instant === id,
  );
  if (found.length > 0) return found;
  if (id !== undefined)
    throw new InputError(
      `no operation has the number or instant ${id}; the log has ${count(operations.length, "operation")}`,
    );
  const batches = operations.flatMap(({ batchId }) => batchId ?? []);
  throw new InputError(
    `no batch ${batch} writes to Hudi; the log has ${batches.length > 0 ? `batches ${batches[0]} to ${batches.at(-1)}` : "no such batches"}`,
  );
}

function operationView(report: Indexed, operation: Operation, focus: PhasesFocus): Block[] {
  const children = report.children.get(operation.id) ?? [];
  const rows = settingsInEffect(report, operation)
    .toSorted((a, b) => compareText(a.key, b.key))
    .map(({ key, value, origin }) => [key, truncate(value, 80), toned("dim", origin)]);
  return [
    ...operationBlocks(report, operation),
    ...(children.length > 0 ? [heading("Sub-operations"), operationTable(report, children, operation)] : []),
    ...gapBlocks(report, operation),
    ...lostExecutorsSection(report, operation),
    ...section("Settings in the log", rows.length > 0 && tableBlock(["", "", ""], rows)),
    ...(focus.stages ? stageTable(report.stagesIn(operation.id), operation) : []),
  ];
}

function chosenRange(report: Indexed, { since, until }: PhasesFocus): Interval {
  const timeOf = (moment: Moment): EpochMs => ("at" in moment ? moment.at : report.start + moment.afterMs);
  const range = {
    start: Math.max(report.start, since ? timeOf(since) : -Infinity),
    end: Math.min(report.end, until ? timeOf(until) : Infinity),
  };
  if (range.end <= range.start) {
    throw new InputError(
      `that range is empty: the run lasts ${duration(lengthOf(report))} from ${timestamp(report.start)}`,
    );
  }
  return range;
}

function rangeView(report: Indexed, range: Interval, { stages }: PhasesFocus): Block[] {
  const operations = (report.children.get(null) ?? []).filter((each) => overlaps(each, range));
  const stagesInRange = report.stages.filter((stage) => overlaps(spanOf(stage), range));
  return [
    paragraph(
      `${count(operations.length, "operation")} ran between ${timestamp(range.start)} and ${timestamp(range.end)}.`,
    ),
    ...operationsBlocks(report, operations, range),
    ...gapBlocks(report, range),
    ...lostExecutorsSection(report, range),
    ...(stages ? stageTable(stagesInRange, range) : []),
  ];
}

function stageView(report: Indexed, id: number): Block[] {
  const attempts = report.stages.filter((stage) => stage.id === id);
  if (attempts.length === 0) throw new InputError(`stage ${id} did not run; \`--stages\` lists those that did`);
  return [...attempts].flatMap((stage) => stageBlocks(report, stage));
}

function gapBlocks(report: Indexed, span: Interval): Block[] {
  const shortest = Math.max(NOTABLE_GAP.ms, Math.min(NOTABLE_GAP.share * lengthOf(span), 12 * NOTABLE_GAP.ms));
  const items = report.gaps
    .filter((gap) => overlaps(gap, span) && lengthOf(gap) >= shortest)
    .sort((a, b) => lengthOf(b) - lengthOf(a))
    .slice(0, MOST_GAPS)
    .map((gap) => {
      const inside = gap.operation === null ? "" : ` of #${gap.operation}`;
      const when = gap.start > report.start ? `, ${duration(gap.start - report.start)} into the run` : "";
      const where = `${duration(lengthOf(gap))} ${gap.place}${inside}${when}`;
      return [where, toned("dim", gapNote(gap))];
    });
  return listSection("Longest stretches with no task", items);
}
