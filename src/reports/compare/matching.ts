// Pairs the work of two runs by table and operation. Stage names and counts change with every release; these do not.
import { groupBy } from "../../core/collections.js";
import type { Operation, PhasedStage, RunTimeline } from "../../derive/run/model.js";
import { stagesByOperation } from "../../derive/run/stage-columns.js";
import type { AdviceFacts } from "../../rules/advice/facts.js";
import type { Pair } from "./report.js";

/** The work of one run in a match. It has no operations when it is the time outside them, or when nothing matched. */
export interface MatchedWork {
  operations: (Operation & { stages: PhasedStage[] })[];
  stages: PhasedStage[];
}

export interface Match extends Pair<MatchedWork> {
  outside: boolean;
}

/**
 * The ways of deciding that two operations are the same work, strictest first. A looser way pairs only what is left
 * over, and only when there is exactly one way to pair it.
 */
const LIKENESSES: ((operation: Operation) => string)[] = [
  ({ table, type }) => `${table} ${type}`,
  ({ table, kind }) => (kind === "write" ? `${table}` : ""),
  ({ type }) => type,
];
const NOTHING: MatchedWork = { operations: [], stages: [] };

export function matchOperations(facts: Pair<AdviceFacts>): Match[] {
  const [before, after] = [groupWork(facts.before.timeline), groupWork(facts.after.timeline)];
  const matches: Match[] = [];
  for (const likeness of LIKENESSES) {
    const keyOf = ({ operations: [first] }: MatchedWork): string => (first ? likeness(first) : "");
    const later = groupBy(after.groups, keyOf);
    for (const [key, [earlier, ...rivals]] of groupBy(before.groups, keyOf)) {
      const [match, ...others] = later.get(key) ?? [];
      if (key === "" || !earlier || !match || rivals.length + others.length > 0) continue;
      matches.push({ before: earlier, after: match, outside: false });
      before.groups.delete(earlier);
      after.groups.delete(match);
    }
  }
  return [
    ...matches,
    ...[...before.groups].map((work) => ({ before: work, after: NOTHING, outside: false })),
    ...[...after.groups].map((work) => ({ before: NOTHING, after: work, outside: false })),
    { before: before.outside, after: after.outside, outside: true },
  ];
}

function groupWork({ operations, stages }: RunTimeline): { groups: Set<MatchedWork>; outside: MatchedWork } {
  const stagesOf = stagesByOperation(operations, stages);
  const outermost = operations
    .filter(({ parent }) => parent === null)
    .map((each) => ({ stages: [...stagesOf(each.id)], ...each }));
  const groups = [...groupBy(outermost, ({ table, type }) => `${table} ${type}`).values()].map((alike) => ({
    operations: alike,
    stages: alike.flatMap((each) => each.stages),
  }));
  return {
    groups: new Set(groups),
    outside: { operations: [], stages: [...stages.filter(({ operation }) => operation === null)] },
  };
}
