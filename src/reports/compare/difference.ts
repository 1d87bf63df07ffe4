// Splits the difference in time between more data, another cluster and slower work.
import { groupBy, sum } from "../../core/collections.js";
import { PHASES, type Phase } from "../../core/phase.js";
import type { Millis } from "../../core/units.js";
import { lengthOf, type Operation, type PhasedStage } from "../../derive/run/model.js";
import { type AdviceFacts, recordsOf } from "../../rules/advice/facts.js";
import { wallOf } from "../../rules/advice/slots.js";
import type { Match, MatchedWork } from "./matching.js";
import type {
  Changed,
  ComparedPart,
  Difference,
  GroupSide,
  Measure,
  OperationGroup,
  Pair,
  PartSide,
} from "./report.js";

/** One run's share of a match, ready to be measured. */
interface Side {
  summary: GroupSide;
  byPhase: Map<Phase, PhasedStage[]>;
  driverMs: Millis;
  recordsWritten: number | null;
  slots: number;
}

/** What each part is taken to grow with: the first of these that both runs show. */
const MEASURES: Partial<Record<ComparedPart["part"], Measure[]>> = {
  "source-read": ["input bytes", "records"],
  dedupe: ["records"],
  "index-lookup": ["keys", "records"],
  "workload-profile": ["keys", "records"],
  partition: ["records"],
  write: ["records written", "records"],
  compaction: ["records"],
  clustering: ["records"],
  query: ["input bytes"],
  "non-hudi": ["input bytes"],
};

export const both = <T, R>({ before, after }: Pair<T>, of: (side: T) => R): Pair<R> => ({
  before: of(before),
  after: of(after),
});

export function groupOf(
  match: Match,
  facts: Pair<AdviceFacts>,
  changesIn: (part: ComparedPart["part"]) => Changed[],
): OperationGroup {
  const sides = {
    before: sideOf(match.before, facts.before, match.outside),
    after: sideOf(match.after, facts.after, match.outside),
  };
  const ran = PHASES.filter((phase) => sides.before.byPhase.has(phase) || sides.after.byPhase.has(phase));
  const parts = [...ran, "driver" as const].map((part) => ({ ...partOf(part, sides), changes: changesIn(part) }));
  return { ...both(sides, ({ summary }) => summary), difference: differenceOf(parts), parts };
}

export function differenceOf(parts: readonly { difference: Difference }[]): Difference {
  const total = (field: keyof Difference): Millis => sum(parts, ({ difference }) => difference[field]);
  return { totalMs: total("totalMs"), dataMs: total("dataMs"), clusterMs: total("clusterMs"), workMs: total("workMs") };
}

/** Operations in the first lane never overlap, so no moment is counted twice. */
const idleIn = (operations: readonly Operation[]): Millis =>
  sum(operations, ({ parent, lane, time }) => (parent === null && lane === 0 ? time.driverMs + time.waitingMs : 0));

function sideOf({ operations, stages }: MatchedWork, { timeline, slots }: AdviceFacts, outside: boolean): Side {
  const { driverMs: allDriverMs, waitingMs } = timeline.time;
  const driverMs = outside ? allDriverMs + waitingMs - idleIn(timeline.operations) : idleIn(operations);
  const busyMs = sum(stages, lengthOf);
  return {
    summary: {
      table: operations[0]?.table ?? null,
      type: operations[0]?.type ?? null,
      operations: operations.length,
      records: totalOf(operations.map(recordsOf)),
      index: operations.findLast(({ index }) => index !== null)?.index ?? null,
      wallMs: Math.round(wallOf(stages) + driverMs),
    },
    byPhase: groupBy(stages, ({ call }) => call.phase),
    driverMs,
    recordsWritten: totalOf(operations.map(({ written }) => written?.records ?? null)),
    slots: busyMs > 0 ? sum(stages, slots.timeIn) / busyMs : 0,
  };
}

/** A few operations that show no number, such as a stream's empty batches, count as none. */
function totalOf(numbers: (number | null)[]): number | null {
  const known = numbers.filter((value) => value !== null);
  return known.length > numbers.length / 2 ? sum(known, (value) => value) : null;
}

function partOf(part: ComparedPart["part"], sides: Pair<Side>): Omit<ComparedPart, "changes"> {
  const times = both(sides, (side) => partSideOf(part, side));
  const volume = volumeOf(part, sides);
  const totalMs = times.after.wallMs - times.before.wallMs;
  const dataMs = volume ? upTo(totalMs, times.before.wallMs * (volume.after / volume.before - 1)) : 0;
  const clusterMs = upTo(
    totalMs - dataMs,
    slotEffect(
      times,
      both(sides, ({ slots }) => slots),
    ),
  );
  return { part, ...times, volume, difference: { totalMs, dataMs, clusterMs, workMs: totalMs - dataMs - clusterMs } };
}

/** As much of a difference as an effect can explain: nothing if they point in opposite ways. */
function upTo(difference: Millis, effect: Millis): Millis {
  const explained = Math.min(Math.max(effect, Math.min(difference, 0)), Math.max(difference, 0));
  return Math.round(explained) || 0;
}

/** What the smaller cluster's time would lose if its busy share of slots had been spread over the larger. */
function slotEffect(times: Pair<PartSide>, slots: Pair<number>): Millis {
  if (slots.before === 0 || slots.after === 0) return 0;
  const onSmaller = slots.after < slots.before ? times.after : times.before;
  return onSmaller.taskTimeMs * (1 / slots.after - 1 / slots.before);
}

function partSideOf(part: ComparedPart["part"], { byPhase, driverMs }: Side): PartSide {
  const stages = part === "driver" ? [] : (byPhase.get(part) ?? []);
  return {
    wallMs: Math.round(part === "driver" ? driverMs : wallOf(stages)),
    taskTimeMs: sum(stages, ({ stage }) => stage.taskTimeMs),
    tasks: sum(stages, ({ stage }) => stage.numTasks),
    gcMs: sum(stages, ({ stage }) => stage.metrics.jvmGcTime),
    spilledBytes: sum(stages, ({ stage }) => stage.metrics.diskBytesSpilled),
  };
}

function volumeOf(part: ComparedPart["part"], sides: Pair<Side>): ComparedPart["volume"] {
  for (const of of [...(MEASURES[part] ?? []), "operations" as const]) {
    const { before, after } = both(sides, (side) => amountOf(of, part, side));
    if (before && after) return { of, before, after };
  }
  return null;
}

function amountOf(
  measure: Measure,
  part: ComparedPart["part"],
  { summary, byPhase, recordsWritten }: Side,
): number | null {
  switch (measure) {
    case "operations":
      return summary.operations;
    case "records":
      return summary.records;
    case "records written":
      return recordsWritten;
    case "input bytes":
      return inputBytesOf(part === "driver" ? [] : (byPhase.get(part) ?? []));
    case "keys": {
      const reading = (byPhase.get("index-lookup") ?? []).filter(({ call }) => call.step === "read-stored-keys");
      const stored = sum(reading, ({ stage }) => stage.metrics.shuffleWriteRecords);
      return summary.index === "simple" && summary.records !== null ? stored + summary.records : null;
    }
  }
}

/** A second pass over an operation's input is more work, and not more data. */
function inputBytesOf(stages: readonly PhasedStage[]): number {
  const scans = new Map(
    stages.map(({ operation, stage: { metrics } }) => [`${operation} ${metrics.inputRecords}`, metrics]),
  );
  return sum(scans.values(), ({ inputBytes }) => inputBytes);
}
