// Splits the difference in time between more data, another cluster and slower work.
import { groupBy, sum } from "../../core/collections.js";
import { PHASES, type Phase } from "../../core/phase.js";
import type { Millis } from "../../core/units.js";
import { lengthOf, type Operation, type PhasedStage } from "../../derive/run/model.js";
import { type AdviceFacts, countInputRecords } from "../../rules/advice/facts.js";
import { totalWallMs } from "../../rules/advice/slots.js";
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

/** The work that one of the two runs did in a match, in the form that is measured. */
interface Side {
  summary: GroupSide;
  byPhase: Map<Phase, PhasedStage[]>;
  driverMs: Millis;
  recordsWritten: number | null;
  slots: number;
}

/** For each part, the measures of volume that its time is taken to grow with. The first that both runs show is used. */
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

export function compareGroup(
  match: Match,
  facts: Pair<AdviceFacts>,
  changesIn: (part: ComparedPart["part"]) => Changed[],
): OperationGroup {
  const sides = {
    before: measureSide(match.before, facts.before, match.outside),
    after: measureSide(match.after, facts.after, match.outside),
  };
  const ran = PHASES.filter((phase) => sides.before.byPhase.has(phase) || sides.after.byPhase.has(phase));
  const parts = [...ran, "driver" as const].map((part) => ({ ...comparePart(part, sides), changes: changesIn(part) }));
  return { ...both(sides, ({ summary }) => summary), difference: addDifferences(parts), parts };
}

export function addDifferences(parts: readonly { difference: Difference }[]): Difference {
  const total = (field: keyof Difference): Millis => sum(parts, ({ difference }) => difference[field]);
  return { totalMs: total("totalMs"), dataMs: total("dataMs"), clusterMs: total("clusterMs"), workMs: total("workMs") };
}

/** Operations in the first lane never overlap, so no moment is counted twice. */
const idleIn = (operations: readonly Operation[]): Millis =>
  sum(operations, ({ parent, lane, time }) => (parent === null && lane === 0 ? time.driverMs + time.waitingMs : 0));

function measureSide({ operations, stages }: MatchedWork, { timeline, slots }: AdviceFacts, outside: boolean): Side {
  const { driverMs: allDriverMs, waitingMs } = timeline.time;
  const driverMs = outside ? allDriverMs + waitingMs - idleIn(timeline.operations) : idleIn(operations);
  const busyMs = sum(stages, lengthOf);
  return {
    summary: {
      table: operations[0]?.table ?? null,
      type: operations[0]?.type ?? null,
      operations: operations.length,
      records: totalIfMostKnown(operations.map(countInputRecords)),
      index: operations.findLast(({ index }) => index !== null)?.index ?? null,
      wallMs: Math.round(totalWallMs(stages) + driverMs),
    },
    byPhase: groupBy(stages, ({ call }) => call.phase),
    driverMs,
    recordsWritten: totalIfMostKnown(operations.map(({ written }) => written?.records ?? null)),
    slots: busyMs > 0 ? sum(stages, slots.timeIn) / busyMs : 0,
  };
}

/** Operations that show no number, such as a stream's empty batches, count as 0 if most others show one. */
function totalIfMostKnown(numbers: (number | null)[]): number | null {
  const known = numbers.filter((value) => value !== null);
  return known.length > numbers.length / 2 ? sum(known, (value) => value) : null;
}

function comparePart(part: ComparedPart["part"], sides: Pair<Side>): Omit<ComparedPart, "changes"> {
  const times = both(sides, (side) => measurePart(part, side));
  const volume = comparableVolume(part, sides);
  const totalMs = times.after.wallMs - times.before.wallMs;
  const dataMs = volume ? explainedPart(totalMs, times.before.wallMs * (volume.after / volume.before - 1)) : 0;
  const clusterMs = explainedPart(totalMs - dataMs, slotEffect(times, sides));
  return { part, ...times, volume, difference: { totalMs, dataMs, clusterMs, workMs: totalMs - dataMs - clusterMs } };
}

/** The part of a difference that an effect can explain. It is 0 when they point in opposite directions. */
function explainedPart(difference: Millis, effect: Millis): Millis {
  const explained = Math.min(Math.max(effect, Math.min(difference, 0)), Math.max(difference, 0));
  return Math.round(explained) || 0;
}

/**
 * Estimates how much time the change in cluster size explains. It spreads the task time of the run on the smaller
 * cluster over the slots of each cluster, and takes the difference.
 */
function slotEffect(times: Pair<PartSide>, sides: Pair<Side>): Millis {
  const slots = both(sides, (side) => side.slots);
  if (slots.before === 0 || slots.after === 0) return 0;
  const onSmaller = slots.after < slots.before ? times.after : times.before;
  return onSmaller.taskTimeMs * (1 / slots.after - 1 / slots.before);
}

function measurePart(part: ComparedPart["part"], { byPhase, driverMs }: Side): PartSide {
  const stages = part === "driver" ? [] : (byPhase.get(part) ?? []);
  return {
    wallMs: Math.round(part === "driver" ? driverMs : totalWallMs(stages)),
    taskTimeMs: sum(stages, ({ stage }) => stage.taskTimeMs),
    tasks: sum(stages, ({ stage }) => stage.numTasks),
    gcMs: sum(stages, ({ stage }) => stage.metrics.jvmGcTime),
    spilledBytes: sum(stages, ({ stage }) => stage.metrics.diskBytesSpilled),
  };
}

function comparableVolume(part: ComparedPart["part"], sides: Pair<Side>): ComparedPart["volume"] {
  for (const of of [...(MEASURES[part] ?? []), "operations" as const]) {
    const { before, after } = both(sides, (side) => measureVolume(of, part, side));
    if (before && after) return { of, before, after };
  }
  return null;
}

function measureVolume(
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
      return inputBytesReadOnce(part === "driver" ? [] : (byPhase.get(part) ?? []));
    case "keys": {
      const reading = (byPhase.get("index-lookup") ?? []).filter(({ call }) => call.step === "read-stored-keys");
      const stored = sum(reading, ({ stage }) => stage.metrics.shuffleWriteRecords);
      return summary.index === "simple" && summary.records !== null ? stored + summary.records : null;
    }
  }
}

/** An operation that reads its input twice did more work on the same data, so the input counts once. */
function inputBytesReadOnce(stages: readonly PhasedStage[]): number {
  const scans = new Map(
    stages.map(({ operation, stage: { metrics } }) => [`${operation} ${metrics.inputRecords}`, metrics]),
  );
  return sum(scans.values(), ({ inputBytes }) => inputBytes);
}
