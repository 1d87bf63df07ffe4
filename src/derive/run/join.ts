// Matches the operations of a run to the instants of a table, and adds what each operation wrote. An instant's time is
// the writer's wall clock and has no time zone, so the zone is worked out first.

import { stepInfo } from "../../catalog/workflow.js";
import { groupBy, unique } from "../../core/collections.js";
import { count, series } from "../../core/format.js";
import { DAY, type EpochMs, HOUR, type Millis, SECOND } from "../../core/units.js";
import { instantTimeAt, wallTime } from "../../readers/hudi/clock.js";
import type { Action, Commit, Instant, Table } from "../../readers/hudi/table.js";
import { ZONE_STEP } from "../../readers/hudi/zone.js";
import type { Stage } from "../../readers/spark/model.js";
import { applyInstantFate } from "./endings.js";
import { firstIndexWhere } from "./lookups.js";
import type { Operation, RunTimeline, WrittenCounts } from "./model.js";
import { filesOfSlowestTask, writtenBy } from "./written.js";

const WRITE_ACTIONS: Action[] = ["commit", "deltacommit", "replacecommit"];
const SERVICE_ACTIONS: Record<string, Action[]> = {
  compaction: ["compaction", "logcompaction"],
  clustering: ["clustering", "replacecommit"],
  clean: ["clean"],
  rollback: ["rollback"],
  restore: ["restore"],
  indexing: ["indexing"],
};

/** Every zone, from 12 hours behind UTC to 14 ahead. */
const OFFSETS = Array.from({ length: 105 }, (_, at) => -12 * HOUR + at * ZONE_STEP);
/** An operation known only by its stages may have taken its instant a little before the first, or after the last. */
const SLACK = 5 * SECOND;
/** This many operations are enough to tell zones apart. */
const SAMPLE = 100;
/** HoodieStreamer stops writing at this many pending compactions by default. */
const PENDING_PLANS = 5;

interface DatedInstant {
  instant: Instant;
  /** The digits of the instant's time, read as if they were UTC. */
  wall: EpochMs;
}

/** An operation whose instant is sought, and the table's instants of the right kind, in order of time. */
interface InstantSearch {
  operation: Operation;
  writeStages: Stage[];
  instants: DatedInstant[];
}

/** Returns the timeline's operations, with the `instant` and `written` of those that worked on this table. */
export async function joinTable(
  timeline: RunTimeline,
  table: Table,
  isScanned = false,
): Promise<{ operations: readonly Operation[]; warnings: string[] }> {
  const name = table.properties.name;
  const own = timeline.operations.filter((each) => isOn(each, table) && timelineActions(each).length > 0);
  if (own.length === 0) {
    const names = unique(timeline.operations.flatMap((each) => (each.kind === "write" && each.table) || []));
    const others = names.length > 0 ? `; it writes to ${series(names)}` : "";
    const warning = `the log has no write, service or scan on ${name ?? table.location}${others}`;
    return { operations: timeline.operations, warnings: isScanned ? [] : [warning] };
  }
  const searches = await pairWithInstants(timeline, own, table);
  const offset = await findZoneOffset(searches, table);
  const candidates = offset === null ? [] : await table.map(searches, (search) => candidatesFor(search, offset, table));
  const tied = tie(own, candidates, timeline);
  const untied = [...tied.values()].filter(
    ({ kind, status, written }) => kind === "write" && status === "succeeded" && !written,
  );
  const why =
    offset === null
      ? "the writer's time zone cannot be told"
      : "rolled back, empty, or made on another copy of the table";
  const warning = `no commit in ${table.location} for ${count(untied.length, "write")} of the log: ${why}`;
  return {
    operations: timeline.operations.map((operation) => tied.get(operation.id) ?? operation),
    warnings: untied.length > 0 ? [warning] : [],
  };
}

function isOn(operation: Operation, { properties, root }: Table): boolean {
  const name = operation.table?.toLowerCase();
  return name === undefined || name === properties.name?.toLowerCase() || name === root?.name.toLowerCase();
}

function timelineActions({ kind, type, planOnly }: Operation): Action[] {
  return kind === "write" ? WRITE_ACTIONS : planOnly ? [] : (SERVICE_ACTIONS[type] ?? []);
}

async function pairWithInstants(
  timeline: RunTimeline,
  operations: Operation[],
  table: Table,
): Promise<InstantSearch[]> {
  const active = await table.instants();
  const since = instantTimeAt(timeline.start - DAY);
  const archived = (active[0]?.time ?? since) >= since ? await table.archivedInstants(since) : [];
  const dated = [...archived, ...active]
    .map((instant) => ({ instant, wall: wallTime(instant.time) ?? 0 }))
    .sort((a, b) => a.wall - b.wall);
  const byActions = new Map(
    unique(operations.map(timelineActions)).map((actions) => [
      actions,
      dated.filter(({ instant }) => actions.includes(instant.requestedAs)),
    ]),
  );
  const writeStages = groupBy(
    timeline.stages.filter(({ call }) => call.phase === "clustering" || stepInfo(call.step)?.writesFiles),
    ({ operation }) => operation,
  );
  return operations.map((operation) => ({
    operation,
    writeStages: writeStages.get(operation.id)?.map(({ stage }) => stage) ?? [],
    instants: byActions.get(timelineActions(operation)) ?? [],
  }));
}

/** The instants that were requested while the operation ran, if the writer's clock is `offset` ahead of UTC. */
function during({ operation, instants }: InstantSearch, offset: Millis): Instant[] {
  const slack = operation.sqlExecutionId === null ? SLACK : 0;
  // Before 0.10 an instant has whole seconds.
  const startOf = ({ instant }: DatedInstant): EpochMs =>
    operation.start - slack - (instant.time.length < 17 ? SECOND : 0);
  const from = firstIndexWhere(instants, (each) => each.wall - offset >= startOf(each));
  const to = firstIndexWhere(instants, ({ wall }) => wall - offset > operation.end + slack);
  return instants.slice(from, to).map(({ instant }) => instant);
}

/** How far the writer's clock is ahead of UTC. `null` when the evidence fits no zone, or several. */
async function findZoneOffset(searches: InstantSearch[], table: Table): Promise<Millis | null> {
  const writes = searches.filter(({ operation }) => operation.kind === "write");
  const sample = (writes.length > 0 ? writes : searches).slice(-SAMPLE);
  const zones = OFFSETS.map((offset) => ({
    offset,
    fitting: sample.filter((each) => during(each, offset).length > 0),
  }));
  const possible = zones.filter(({ fitting }) => fitting.length > 0);
  const named = possible.find(({ offset, fitting }) =>
    fitting.some((search) => during(search, offset).some(({ time }) => time === search.operation.instant)),
  );
  if (named) return named.offset;

  // A job that runs every hour fits other zones too. File names can settle it, unless its other runs had the same task ids.
  const witnessed = await table.map(possible, ({ offset, fitting }) => hasProof(fitting, offset, table));
  const best = possible.filter((_, at) => witnessed[at]);
  if (best.length === 1) return best[0]?.offset ?? null;
  const clock = await table.clock();
  return clock.basis !== "assumed" || possible.every(({ offset }) => offset === clock.offset) ? clock.offset : null;
}

async function hasProof(searches: InstantSearch[], offset: Millis, table: Table): Promise<boolean> {
  const search = searches.findLast(({ operation }) => operation.status === "succeeded");
  if (!search) return false;
  for (const instant of during(search, offset)) {
    if (isProvenMatch(search, instant, await table.commit(instant))) return true;
  }
  return false;
}

/**
 * Whether there is proof that the operation made this instant: either the log names the instant, or the commit has a
 * file that one of the operation's tasks wrote.
 */
function isProvenMatch({ operation, writeStages }: InstantSearch, instant: Instant, commit: Commit | null): boolean {
  if (operation.instant !== null) return operation.instant === instant.time;
  return writeStages.some((stage) => filesOfSlowestTask(stage, commit?.stats ?? []).length > 0);
}

/** An instant that an operation may have made. */
interface Candidate {
  instant: Instant;
  witnessed: boolean;
  written: WrittenCounts | null;
  type: string | null;
}

async function candidatesFor(search: InstantSearch, offset: Millis, table: Table): Promise<Candidate[]> {
  const { operation, writeStages } = search;
  const near = new Set(operation.instant === null ? during(search, offset) : []);
  const candidates: Candidate[] = [];
  for (const instant of unique([...near, ...farCandidates(search, offset)])) {
    const commit = instant.state === "completed" ? await table.commit(instant) : null;
    const witnessed = isProvenMatch(search, instant, commit);
    if (!witnessed && !(near.has(instant) && agrees(operation, instant, commit))) continue;
    const type = commit?.operation?.replace(/_prepped$/, "") ?? null;
    candidates.push({ instant, witnessed, written: commit && writtenBy(writeStages, commit), type });
    if (witnessed) break;
  }
  // A write that shows no trouble most likely committed, so a pending instant beside a completed one is another writer's.
  const completed = candidates.filter(({ instant, witnessed }) => witnessed || instant.state === "completed");
  return operation.kind === "write" && operation.status === "succeeded" && completed.length > 0
    ? completed
    : candidates;
}

/**
 * Gives each operation its instant, and returns the operations by id. A candidate with proof (`witnessed`) is always
 * taken. Without proof, an operation takes a candidate only if it is the only one that no other operation has taken.
 */
function tie(operations: Operation[], candidates: Candidate[][], timeline: RunTimeline): Map<number, Operation> {
  const taken = new Set(candidates.flat().flatMap(({ witnessed, instant }) => (witnessed ? instant : [])));
  const tied = operations.map((operation, at): Operation => {
    const own = candidates[at] ?? [];
    const free = own.filter(({ instant }) => !taken.has(instant));
    const found = own.find(({ witnessed }) => witnessed) ?? (free.length === 1 ? free[0] : undefined);
    if (!found) return operation;
    taken.add(found.instant);
    const type = operation.type === "write" ? (found.type ?? "write") : operation.type;
    const named = { ...operation, type, instant: found.instant.time, written: found.written };
    const isOver = timeline.finished || operation.status !== "running";
    return applyInstantFate(named, { committed: found.instant.state === "completed" }, isOver);
  });
  return new Map(tied.map((operation) => [operation.id, operation]));
}

/**
 * Returns instants from outside the operation's time, which count only with proof. They are the instant that the log
 * names and, for a service, the plans that were made earlier.
 */
function farCandidates(search: InstantSearch, offset: Millis): Instant[] {
  const { operation, instants } = search;
  if (operation.instant !== null) {
    const at = firstIndexWhere(instants, ({ wall }) => wall >= (wallTime(operation.instant ?? "") ?? 0));
    return instants.slice(at, at + 1).map(({ instant }) => instant);
  }
  if (operation.kind === "write") return [];
  const later = firstIndexWhere(instants, ({ wall }) => wall - offset > operation.end);
  return instants.slice(Math.max(0, later - PENDING_PLANS), later).map(({ instant }) => instant);
}

/** Whether the instant's state and type fit the operation. Another writer's instant can fall in the same time. */
function agrees({ type, ending, status }: Operation, { state }: Instant, commit: Commit | null): boolean {
  const isOpen = ending === null || (ending === "unknown" && status === "succeeded");
  if (!isOpen && (ending === "committed") !== (state === "completed")) return false;
  return (commit?.operation === "cluster") === (type === "clustering") || commit === null;
}
