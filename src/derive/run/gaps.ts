// Says where in a run each stretch without tasks falls, and what the driver may be doing there. `driver/name-gaps.ts`
// then looks for evidence of what it really did.

import { type GapPosition, workflow } from "../../catalog/workflow.js";
import { memoize } from "../../core/collections.js";
import type { List } from "../../core/lazy-list.js";
import type { Phase } from "../../core/phase.js";
import type { Interval, Millis } from "../../core/units.js";
import { byStart } from "./driver/overlay.js";
import type { IdleTimes } from "./idle-time.js";
import { countUpTo, firstIndexWhere } from "./lookups.js";
import type { Gap, Operation, PhasedStage } from "./model.js";

/** Scheduling one job after another leaves gaps up to about this long. */
const SHORTEST_GAP: Millis = 200;

const NO_EXECUTOR = {
  place: "with no executor",
  candidates: ["executors"],
  cause: { activity: "executors", evidence: "A stage was ready, and the log shows no executor." },
};

/** The operation around a gap, or none, and its stages. */
interface Surroundings {
  operation: Operation | undefined;
  stages: List<PhasedStage>;
  writtenFrom: number;
}

/** `stagesOf` gives the stages of an operation and its sub-operations, or of the whole run, by start. */
export function placeGaps(
  { driver, executors }: IdleTimes,
  operations: readonly Operation[],
  stagesOf: (operation: Operation | undefined) => List<PhasedStage>,
): Gap[] {
  const outermost = operations.filter(({ parent }) => parent === null);
  const edges = Float64Array.from(outermost.flatMap(({ start, end }) => [start, end])).sort();
  const surroundingsOf = memoize((operation: Operation | undefined): Surroundings => {
    const stages = stagesOf(operation);
    return { operation, stages, writtenFrom: writtenFrom(operation, stages) };
  });
  const gaps: Gap[] = [];
  let open: Operation[] = [];
  let next = 0;
  for (const stretch of [...driver.atLeast(SHORTEST_GAP), ...executors.atLeast(SHORTEST_GAP)].sort(byStart)) {
    for (const piece of cut(stretch, edges)) {
      if (piece.end - piece.start < SHORTEST_GAP) continue;
      while ((outermost[next]?.start ?? Infinity) <= piece.start) open.push(outermost[next++] as Operation);
      open = open.filter(({ end }) => end > piece.start);
      const operation = open.findLast(({ kind }) => kind === "write") ?? open.at(-1);
      gaps.push(gapAt(piece, stretch.kind, surroundingsOf(operation)));
    }
  }
  return gaps;
}

/** Cuts a stretch where operations start and end. */
function cut({ start, end }: Interval, edges: Float64Array): Interval[] {
  const pieces: Interval[] = [];
  for (let from = start, next = countUpTo(edges, start); from < end; next++) {
    const to = Math.min(edges[next] ?? end, end);
    pieces.push({ start: from, end: to });
    from = to;
  }
  return pieces;
}

function gapAt({ start, end }: Interval, kind: Gap["kind"], surroundings: Surroundings): Gap {
  const { operation, stages, writtenFrom } = surroundings;
  const at = firstIndexWhere(stages, (stage) => stage.start > start);
  const previous = (at > 0 && stages.at(at - 1)?.call.phase) || null;
  const id = operation?.id ?? null;
  if (kind === "executors") return { start, end, kind, operation: id, after: null, before: previous, ...NO_EXECUTOR };
  const before = stages.at(at)?.call.phase ?? null;
  // After the last stage of an operation that failed or is unfinished, there may have been no commit.
  const written = at >= writtenFrom && (before !== null || (operation?.status ?? "succeeded") === "succeeded");
  const { place, candidates } = gapPosition(operation, previous, before, written);
  return { start, end, kind, operation: id, after: previous, before, place, candidates, cause: null };
}

/** Returns how many of the stages must have started before the operation, or the run, has written files. */
function writtenFrom(operation: Operation | undefined, stages: List<PhasedStage>): number {
  const write = operation?.kind === "service" ? 0 : stages.findIndex(({ call }) => call.phase === "write");
  return write < 0 ? Infinity : write + 1;
}

function gapPosition(
  operation: Operation | undefined,
  after: Phase | null,
  before: Phase | null,
  written: boolean,
): GapPosition {
  const within = operation ? (operation.kind === "query" ? "query" : undefined) : "run";
  const fits = (place: GapPosition): boolean =>
    place.within === within &&
    (place.after?.includes(after ?? "start") ?? true) &&
    (place.before?.includes(before ?? "end") ?? true) &&
    (place.written ?? written) === written;
  return workflow().places.find(fits) as GapPosition;
}
