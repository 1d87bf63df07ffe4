// Divides the wall time of a run among its stages, the driver and waits for executors, so that the parts add up.

import { maxBy, sum } from "../../core/collections.js";
import type { EpochMs, Interval, Millis } from "../../core/units.js";
import type { Executor, Occupancy } from "../../readers/spark/model.js";
import { IdleTime, type IdleTimes } from "./idle-time.js";
import type { PhasedStage } from "./model.js";

/** Makes a span cover another. */
export function widen(span: Interval, { start, end }: Interval): void {
  span.start = Math.min(span.start, start);
  span.end = Math.max(span.end, end);
}

/**
 * Sets the `wallMs` of each stage, and returns the stretches in which no task could run. The stages must be sorted by
 * start.
 */
export function shareWallTime(run: Interval, stages: readonly PhasedStage[], executors: Executor[]): IdleTimes {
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
      else share(active.stages, start, now);
    }
    alive += by;
  }
  return idle;
}

/** The stages that are under way, as time moves forward. */
class ActiveStages {
  readonly stages: PhasedStage[] = [];
  #started = 0;

  constructor(private readonly byStart: readonly PhasedStage[]) {}

  /** Advances to `now`, and returns the next time at which a stage starts or ends. */
  moveTo(now: EpochMs): EpochMs {
    const { byStart, stages } = this;
    let kept = 0;
    for (const stage of stages) if (stage.end > now) stages[kept++] = stage;
    while (stages.length > kept) stages.pop();
    let next = Infinity;
    for (; this.#started < byStart.length; this.#started++) {
      const stage = byStart[this.#started] as PhasedStage;
      if (stage.end <= stage.start) continue;
      if (stage.start > now) {
        next = stage.start;
        break;
      }
      stages.push(stage);
    }
    for (const { end } of stages) next = Math.min(next, end);
    return next;
  }
}

/** False for a log that lacks its first part: it has tasks on executors that it does not show being added. */
function showsEveryExecutor(stages: readonly PhasedStage[], executors: Executor[]): boolean {
  const firstAdded = executors.reduce((first, { added }) => Math.min(first, added ?? Infinity), Infinity);
  if (executors.length > 0 && firstAdded === Infinity) return false;
  return !stages.some(({ start, stage }) => start < firstAdded && (stage.occupancy?.start ?? Infinity) < firstAdded);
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
function share(stages: PhasedStage[], start: EpochMs, end: EpochMs): void {
  // Rounding changes nothing, but gives V8 a small integer. Any other number in `wallMs` makes it rebuild every stage.
  const length = Math.round(end - start);
  if (stages.length === 1) {
    (stages[0] as PhasedStage).wallMs += length;
    return;
  }
  const held = stages.map((stage) => ({ stage, slotMs: slotTime(stage.stage.occupancy, start, end) }));
  const total = sum(held, ({ slotMs }) => slotMs);
  let left = length;
  for (const { stage, slotMs } of held) {
    const ms = Math.floor(length * (total > 0 ? slotMs / total : 1 / held.length));
    stage.wallMs += ms;
    left -= ms;
  }
  const largest = maxBy(held, ({ slotMs }) => slotMs);
  if (largest) largest.stage.wallMs += left;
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
