// Divides the wall time of a run among its stages, the driver and waits for executors, so that the parts add up.

import { maxBy, sum } from "../../core/collections.js";
import type { List } from "../../core/lazy-list.js";
import type { EpochMs, Interval, Millis } from "../../core/units.js";
import type { Executor, Occupancy } from "../../readers/spark/model.js";
import { IdleTime, type IdleTimes } from "./idle-time.js";
import { firstIndexWhere } from "./lookups.js";
import type { PhasedStage } from "./model.js";

/** Makes a span cover another. */
export function widen(span: Interval, { start, end }: Interval): void {
  span.start = Math.min(span.start, start);
  span.end = Math.max(span.end, end);
}

/**
 * Fills in `wallMs`, by the row of each stage, and returns the stretches in which no task could run. The stages must be sorted by
 * start.
 */
export function shareWallTime(
  run: Interval,
  stages: List<PhasedStage>,
  executors: Executor[],
  wallMs: Float64Array,
): IdleTimes {
  const knowsExecutors = showsEveryExecutor(stages, executors);
  const changes = knowsExecutors ? executorChanges(executors, run) : [];
  const idle = {
    driver: new IdleTime("driver", stages.length + 1),
    executors: new IdleTime("executors", stages.length + changes.length),
  };
  const active = new ActiveStages(stages);
  let alive = 0;
  let now = run.start;
  for (const { time, by } of [...changes, { time: run.end, by: 0 }]) {
    const until = Math.min(time, run.end);
    while (now < until) {
      const start = now;
      now = Math.min(until, active.moveTo(start));
      if (active.stages.length === 0) idle.driver.add(start, now);
      else if (knowsExecutors && alive === 0) idle.executors.add(start, now);
      else share(active.stages, start, now, wallMs);
    }
    alive += by;
  }
  return idle;
}

interface ActiveStage {
  phased: PhasedStage;
  end: EpochMs;
  /** It is unpacked when the stage first overlaps another. */
  occupancy: Occupancy | null | undefined;
}

/** The stages that are under way, as time moves forward. */
class ActiveStages {
  readonly stages: ActiveStage[] = [];
  #started = 0;

  constructor(private readonly byStart: List<PhasedStage>) {}

  /** Advances to `now`, and returns the next time at which a stage starts or ends. */
  moveTo(now: EpochMs): EpochMs {
    const { byStart, stages } = this;
    let kept = 0;
    for (const stage of stages) if (stage.end > now) stages[kept++] = stage;
    while (stages.length > kept) stages.pop();
    let next = Infinity;
    for (; this.#started < byStart.length; this.#started++) {
      const phased = byStart.at(this.#started) as PhasedStage;
      const { start, end } = phased;
      if (end <= start) continue;
      if (start > now) {
        next = start;
        break;
      }
      stages.push({ phased, end, occupancy: undefined });
    }
    for (const { end } of stages) next = Math.min(next, end);
    return next;
  }
}

/** False for a log that lacks its first part: it has tasks on executors that it does not show being added. */
function showsEveryExecutor(stages: List<PhasedStage>, executors: Executor[]): boolean {
  const firstAdded = executors.reduce((first, { added }) => Math.min(first, added ?? Infinity), Infinity);
  if (executors.length > 0 && firstAdded === Infinity) return false;
  const early = stages.slice(
    0,
    firstIndexWhere(stages, ({ start }) => start >= firstAdded),
  );
  return !early.some(({ stage }) => (stage.launched ?? Infinity) < firstAdded);
}

/** When the number of executors changed, in order. */
function executorChanges(executors: Executor[], run: Interval): { time: EpochMs; by: number }[] {
  return executors
    .flatMap(({ added, removed }) => [
      { time: added ?? run.start, by: 1 },
      { time: removed ?? run.end, by: -1 },
    ])
    .sort((a, b) => a.time - b.time);
}

/** Shares a stretch among stages by the slots that they held, in whole milliseconds. The remainder goes to the largest. */
function share(stages: ActiveStage[], start: EpochMs, end: EpochMs, wallMs: Float64Array): void {
  const length = Math.round(end - start);
  if (stages.length === 1) {
    (wallMs[(stages[0] as ActiveStage).phased.row] as Millis) += length;
    return;
  }
  const held = stages.map((active) => {
    active.occupancy ??= active.phased.stage.occupancy;
    return { row: active.phased.row, slotMs: slotTime(active.occupancy, start, end) };
  });
  const total = sum(held, ({ slotMs }) => slotMs);
  let left = length;
  for (const { row, slotMs } of held) {
    const ms = Math.floor(length * (total > 0 ? slotMs / total : 1 / held.length));
    (wallMs[row] as Millis) += ms;
    left -= ms;
  }
  const largest = maxBy(held, ({ slotMs }) => slotMs);
  if (largest) (wallMs[largest.row] as Millis) += left;
}

/** The task time that a stage ran between two moments. */
export function slotTime(occupancy: Occupancy | null, from: EpochMs, to: EpochMs): Millis {
  if (!occupancy || occupancy.end <= occupancy.start) return 0;
  const { start, end, slots } = occupancy;
  const width = (end - start) / slots.length;
  let total = 0;
  for (let part = Math.max(0, Math.floor((from - start) / width)); part < slots.length; part++) {
    const partStart = start + part * width;
    if (partStart >= to) break;
    total += (slots[part] ?? 0) * (Math.min(to, partStart + width) - Math.max(from, partStart));
  }
  return total;
}
