import { sum } from "../../core/collections.js";
import type { Interval, Millis } from "../../core/units.js";
import { firstIndexWhere } from "../../derive/run/lookups.js";
import type { PhasedStage } from "../../derive/run/model.js";
import type { SparkRun } from "../../readers/spark/model.js";

/** How many tasks the cluster could run at once. All 0 when the log shows no executor. */
export interface Slots {
  most: number;
  /** The task time that the cluster could have run in the span: the number of slots, summed over time. */
  timeIn(span: Interval): Millis;
  /** The mean number of slots during the span, rounded up. */
  during(span: Interval): number;
}

export function countSlots({ executors, environment, application }: SparkRun): Slots {
  const coresPerTask = Number(environment.spark["spark.task.cpus"]) || 1;
  const changes = executors
    .flatMap(({ added, removed, cores }) => {
      const by = Math.floor((cores ?? 0) / coresPerTask);
      const arrival = { time: added ?? application.start ?? 0, by };
      return removed === null ? [arrival] : [arrival, { time: removed, by: -by }];
    })
    .sort((a, b) => a.time - b.time || a.by - b.by);

  let last = { time: 0, slots: 0, area: 0 };
  let most = 0;
  const steps = changes.map(({ time, by }) => {
    last = { time, slots: last.slots + by, area: last.area + last.slots * (time - last.time) };
    most = Math.max(most, last.slots);
    return last;
  });

  function areaUntil(time: number): number {
    const step = steps[firstIndexWhere(steps, (each) => each.time > time) - 1];
    return step ? step.area + step.slots * (time - step.time) : 0;
  }

  const timeIn = ({ start, end }: Interval): Millis => areaUntil(end) - areaUntil(start);
  return { most, timeIn, during: (span) => Math.ceil(timeIn(span) / Math.max(span.end - span.start, 1)) };
}

/** What a stage would gain if the same work kept every slot busy. */
export function unevenMs(phased: PhasedStage, slots: Slots): Millis {
  return Math.max(0, phased.wallMs - phased.stage.taskTimeMs / Math.max(slots.during(phased), 1));
}

export const totalWallMs = (stages: Iterable<PhasedStage>): Millis => sum(stages, ({ wallMs }) => wallMs);
