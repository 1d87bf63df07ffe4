// The delta commits that wait for a compaction, on a data table or on its metadata table, and how many may wait.
import { maxBy } from "../../core/collections.js";
import { SECOND } from "../../core/units.js";
import type { Instant } from "../../readers/hudi/model.js";
import { isCompleted } from "../../readers/hudi/timeline.js";
import type { Assumed, SettingsReader } from "./writer.js";

/** Hudi's checker allows twice the trigger: one round of compaction may be under way while the next builds up. */
const TOLERANCE = 2;
/** One interval between compactions may be chance. */
const LEAST_INTERVALS = 2;
const STRATEGIES = ["NUM_COMMITS", "NUM_COMMITS_AFTER_LAST_REQUEST", "TIME_ELAPSED", "NUM_OR_TIME", "NUM_AND_TIME"];

export interface Backlog {
  last: Instant | null;
  /** Oldest first. */
  deltas: Instant[];
  plans: Instant[];
  /** The most delta commits that have lain between two compactions, where the timeline shows enough of them. */
  longestInterval: number | null;
}

interface Trigger {
  strategy: Assumed<string>;
  commits: Assumed<number>;
  seconds: Assumed<number>;
}

export function measureBacklog(instants: readonly Instant[]): Backlog {
  const compactions = instants.filter((instant) => instant.action === "commit" && isCompleted(instant));
  const last = compactions.at(-1) ?? null;
  // Layout 1 has completion times only as modification times, which a copy loses, so there the requested time stands in.
  const deltas = instants.filter(
    (instant) => isDelta(instant) && (instant.completionTime ?? instant.time) > (last?.time ?? ""),
  );
  const plans = instants.filter(({ action }) => action === "compaction");
  const intervals = compactionIntervals(instants);
  const longestInterval = intervals.length < LEAST_INTERVALS ? null : (maxBy(intervals, (length) => length) ?? null);
  return { last, deltas, plans, longestInterval };
}

const isDelta = (instant: Instant): boolean => instant.action === "deltacommit" && isCompleted(instant);

function compactionIntervals(instants: readonly Instant[]): number[] {
  const intervals: number[] = [];
  let deltas: number | null = null;
  for (const instant of instants) {
    if (isDelta(instant) && deltas !== null) deltas++;
    if (instant.action !== "commit" || !isCompleted(instant)) continue;
    if (deltas !== null) intervals.push(deltas);
    deltas = 0;
  }
  return intervals;
}

/** `prefix` is what the keys share: `hoodie.compact.inline` or `hoodie.metadata.compact`. */
export function readTrigger(settings: SettingsReader, prefix: string): Trigger {
  return {
    strategy: settings.choice(`${prefix}.trigger.strategy`, STRATEGIES),
    commits: settings.number(`${prefix}.max.delta.commits`),
    seconds: settings.number(`${prefix}.max.delta.seconds`),
  };
}

/** The most delta commits that may wait. Time is counted between delta commits, since an idle table has nothing to compact. */
export function limitFromTrigger(
  { strategy, commits, seconds }: Trigger,
  { deltas, plans }: Backlog,
  tolerance = TOLERANCE,
): number {
  const byCount = tolerance * commits.value;
  const deadline = (deltas.find(({ start }) => start !== null)?.start ?? Infinity) + tolerance * seconds.value * SECOND;
  // The first write after the deadline is the one that triggers the compaction.
  const byTime = deltas.filter(({ start }) => (start ?? 0) <= deadline).length + 1;
  if (strategy.value === "TIME_ELAPSED") return byTime;
  if (strategy.value === "NUM_COMMITS_AFTER_LAST_REQUEST")
    return byCount + deltas.filter(({ time }) => time < (plans.at(-1)?.time ?? "")).length;
  if (strategy.value === "NUM_OR_TIME") return Math.min(byCount, byTime);
  return strategy.value === "NUM_AND_TIME" ? Math.max(byCount, byTime) : byCount;
}

/** The limit that the table's own history sets. */
export const limitFromHistory = ({ longestInterval }: Backlog): number | null =>
  longestInterval === null ? null : TOLERANCE * longestInterval;
