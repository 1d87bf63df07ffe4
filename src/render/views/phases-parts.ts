// The pieces that the views of `phases` share: an operation's name, and the table of where its time went.

import { driverActivities, phaseInfo } from "../../catalog/workflow.js";
import { groupBy, maxBy, present, sum } from "../../core/collections.js";
import { count, duration, number, percent, series, size, times } from "../../core/format.js";
import { gist } from "../../core/gist.js";
import { groupLazily, LazyList, type List, mapLazily } from "../../core/lazy-list.js";
import type { Phase } from "../../core/phase.js";
import { type Interval, type Millis, SECOND } from "../../core/units.js";
import type { Ledger } from "../../derive/ledger/model.js";
import { firstIndexWhere } from "../../derive/run/lookups.js";
import {
  type Gap,
  lengthOf,
  type Operation,
  type PhaseTime,
  type TimeAccount,
  type WrittenCounts,
} from "../../derive/run/model.js";
import { stagesByOperation } from "../../derive/run/stage-columns.js";
import type { LazyPhasesReport, StageReport } from "../../reports/phases/report.js";
import { type Bar, type Block, type Cell, heading, right, type Span, type Text, tableBlock, toned } from "../view.js";
import { ledgerFacts } from "./ledger.js";

/** Below these, skew and garbage collection are the ordinary noise of a stage. */
const NOTABLE = { skew: 3, slowestTaskMs: SECOND, gcShare: 0.1 };

/** A report, with the look-ups that its views need. */
export interface Indexed extends LazyPhasesReport {
  stagesIn: (operation: number) => List<StageReport>;
  children: Map<number | null, Operation[]>;
  ledgerOfOperation: Map<number, Ledger>;
  /** Every stretch between stages that overlaps a span, also those too short to be listed as gaps. */
  betweenStages: (span: Interval) => List<Interval>;
}

export function indexed(report: LazyPhasesReport): Indexed {
  return {
    ...report,
    stagesIn: stagesByOperation(report.operations, report.stages),
    children: groupBy(report.operations, ({ parent }) => parent),
    ledgerOfOperation: new Map(report.ledgers.map(({ operationId, ledger }) => [operationId, ledger])),
    betweenStages: betweenStages(report),
  };
}

/**
 * Sorts the starts and the ends of all stages apart. Wherever as many stages have ended as have started, nothing runs
 * until the next start. Those pairs are then moved to the front.
 */
function betweenStages({ stages, start, end }: LazyPhasesReport): Indexed["betweenStages"] {
  // The times count from the start of the run, so that they fit in half the memory unless it is over 49 days long.
  const Times = end - start < 2 ** 32 ? Uint32Array : Float64Array;
  const [starts, ends] = [new Times(stages.length + 1).fill(end - start), new Times(stages.length + 1)];
  let at = 0;
  for (const stage of stages) {
    starts[at] = stage.start - start;
    ends[++at] = stage.start - start + stage.durationMs;
  }
  starts.sort();
  ends.sort();
  let count = 0;
  starts.forEach((next, place) => {
    if (next <= (ends[place] as number)) return;
    ends[count] = ends[place] as number;
    starts[count++] = next;
  });
  const stretches = new LazyList(
    (place) => ({ start: start + (ends[place] as number), end: start + (starts[place] as number) }),
    count,
  );
  return (span) =>
    stretches.slice(
      firstIndexWhere(stretches, ({ end }) => end > span.start),
      firstIndexWhere(stretches, ({ start }) => start >= span.end),
    );
}

export const phaseTitle = (phase: Phase): string => phaseInfo(phase).title;
export const activityName = (activity: string): string => driverActivities()[activity] ?? activity;
export const spanOf = ({ start, durationMs }: StageReport): Interval => ({ start, end: start + durationMs });
export const overlaps = (a: Interval, b: Interval): boolean => a.start < b.end && b.start < a.end;
export const shareOf = (ms: Millis, whole: Interval): string => percent(ms / Math.max(lengthOf(whole), 1));
export const typeOf = ({ type, planOnly, statement }: Operation): string =>
  statement ?? (planOnly ? `${type} planning` : type);

/** `upsert on trips`. */
export const operationName = (operation: Operation): string =>
  typeOf(operation) + (operation.table ? ` on ${operation.table}` : "");

export function barOf(spans: List<Interval>, track: Interval, phase?: Phase): Bar {
  const at = (time: number): number => (time - track.start) / Math.max(lengthOf(track), 1);
  return { bar: mapLazily(spans, ({ start, end }) => [at(start), at(end)]), ...(phase && { phase }) };
}

export const listed = (notes: Span[]): Span[] => notes.flatMap((note, at) => (at > 0 ? [", ", note] : [note]));

export function statusNote({ status, ending }: Pick<Operation, "status"> & Partial<Operation>): Span | null {
  if (ending === "killed") return toned("bad", "killed");
  if (ending === "uncommitted") return toned("bad", "not committed");
  if (ending === "committed" && status === "failed") return toned("bad", "committed, then failed");
  return status === "failed" ? toned("bad", "failed") : status === "running" ? toned("warn", "unfinished") : null;
}

export function operationBlocks(report: Indexed, operation: Operation, lead = ""): Block[] {
  const { id, table, instant, batchId, index, error, written, time } = operation;
  const name = [`${lead}#${id}`, table, typeOf(operation), instant, duration(lengthOf(operation))]
    .filter(present)
    .join("  ");
  const notes = [statusNote(operation), batchId !== null && `batch ${batchId}`, index && `${index} index`].filter(
    present,
  );
  const services = (report.children.get(id) ?? []).flatMap((child) => [
    child,
    ...(report.children.get(child.id) ?? []),
  ]);
  const ledger = report.ledgerOfOperation.get(id);
  const facts = [
    ...(ledger ? ledgerFacts(ledger) : []),
    ...(written ? writtenFacts(written, ledger !== undefined) : []),
  ];
  if (error) facts.push(["error", toned("bad", gist(error))]);
  return [
    heading([toned("strong", name), "  ", ...listed(notes)]),
    timeTable(report, operation, time, report.stagesIn(id), services),
    { kind: "facts", rows: facts },
  ];
}

/** A service has no ledger, so its counts of rows stand here. */
function writtenFacts(written: WrittenCounts, hasLedger: boolean): [string, Text][] {
  const { inserted, updated, deleted, files, partitions, bytes, amplification, slowestTask: task } = written;
  const changes = Object.entries({ inserted, updated, deleted }).flatMap(([verb, n]) =>
    n > 0 ? `${number(n)} ${verb}` : [],
  );
  const copies = amplification !== null && amplification >= 1.05 ? `; write amplification ${times(amplification)}` : "";
  const rows = hasLedger ? "" : `${changes.join(", ") || "no records"}; `;
  const wrote = `${rows}${size(bytes)} in ${count(files, "file")} of ${count(partitions, "partition")}`;
  const facts: [string, Text][] = [["wrote", wrote + copies]];
  if (task && files > 1) {
    const place = `${task.partition && `partition ${task.partition}, `}file group ${task.fileId}`;
    facts.push(["slowest task", `${duration(task.durationMs)} for ${count(task.records, "record")} in ${place}`]);
  }
  return facts;
}

/** A row for each phase, with a bar of when it ran. The rows add up to the whole. */
export function timeTable(
  report: Indexed,
  track: Interval,
  time: TimeAccount,
  stages: List<StageReport>,
  services: Operation[] = [],
): Block {
  const stagesOf = groupLazily(stages, ({ phase }) => phase);
  const gaps = groupBy(
    report.gaps.filter((gap) => overlaps(gap, track)),
    ({ kind }) => kind,
  );
  const row = (name: Span, bar: Bar, ms: Millis, notes: Span[]): Cell[] => [
    name,
    bar,
    duration(ms),
    shareOf(ms, track),
    listed(notes),
  ];
  const rows = time.phases.map((each) => {
    const own = stagesOf.get(each.phase) ?? [];
    const notes = [...phaseNotes(each, own), ...hiddenPhases(own, time), ...ownServices(each.phase, services)];
    return row(phaseTitle(each.phase), barOf(mapLazily(own, spanOf), track, each.phase), each.wallMs, notes);
  });
  const longest = maxBy(gaps.get("driver") ?? [], lengthOf);
  const driverNotes = longest ? [`longest: ${duration(lengthOf(longest))} ${longest.place}`] : [];
  if (time.driverMs > 0)
    rows.push(row("driver only", barOf(report.betweenStages(track), track), time.driverMs, driverNotes));
  if (time.waitingMs > 0) rows.push(row("no executors", barOf(gaps.get("executors") ?? [], track), time.waitingMs, []));
  if (time.concurrentMs > 0)
    rows.push(row("other operations", { bar: [] }, time.concurrentMs, ["ran at the same time"]));
  return tableBlock(["", "", right(""), right(""), ""], rows);
}

function phaseNotes({ metrics, skew, lostExecutors }: PhaseTime, stages: List<StageReport>): Span[] {
  const slowestMs = maxBy(stages, ({ wallMs }) => wallMs)?.taskMs?.max ?? 0;
  return [
    metrics.numCompleteTasks > 0 ? count(metrics.numCompleteTasks, "task") : "no task finished",
    ...troubles(metrics, slowestMs >= NOTABLE.slowestTaskMs ? skew : null),
    ...(lostExecutors > 0 ? [toned("bad", `${count(lostExecutors, "executor")} lost`)] : []),
  ];
}

export function troubles(metrics: PhaseTime["metrics"], skew: number | null): Span[] {
  const gcShare = metrics.jvmGcTime / Math.max(metrics.executorRunTime, SECOND);
  return [
    metrics.numFailedTasks > 0 && toned("bad", `${number(metrics.numFailedTasks)} failed`),
    skew !== null && skew >= NOTABLE.skew && toned("warn", `skew ${times(skew)}`),
    metrics.diskBytesSpilled > 0 && toned("warn", `${size(metrics.diskBytesSpilled)} spilled`),
    gcShare >= NOTABLE.gcShare && toned("warn", `GC ${percent(gcShare)}`),
  ].filter(present);
}

/** A bulk insert reads its input in the tasks that write, so that work has no row of its own. */
function hiddenPhases(stages: List<StageReport>, time: TimeAccount): string[] {
  const hidden = (["source-read", "dedupe"] as const).filter(
    (phase) => !time.phases.some((each) => each.phase === phase) && stages.some(({ fused }) => fused.includes(phase)),
  );
  return hidden.length > 0 ? [`with the ${series(hidden.map(phaseTitle))}`] : [];
}

/** The metadata table's own services have its phase, and would otherwise go unseen. */
function ownServices(phase: Phase, services: Operation[]): string[] {
  if (phase !== "metadata-write") return [];
  const own = services.filter(({ planOnly, time }) => !planOnly && time.phases.every((each) => each.phase === phase));
  return [...groupBy(own, ({ type }) => type)].map(([type, runs]) => `its ${type} ${duration(sum(runs, lengthOf))}`);
}

/** What a gap was, where evidence says so, or else what it can have been. */
export function gapNote({ cause, candidates }: Gap): string {
  if (cause) return `${activityName(cause.activity)}. ${cause.evidence}`;
  return `could be ${series(candidates.map(activityName), Infinity, "or")}`;
}
