// The coarse timeline that a driver log gives alone, on the log's own clock.

import { groupBy, sum } from "../../../core/collections.js";
import type { Interval, Millis } from "../../../core/units.js";
import type { DriverLog } from "../../../readers/text/driver/model.js";
import { lengthOf } from "../model.js";
import { passageLayers } from "./from-log.js";
import { spanOf } from "./model.js";
import { holesIn, overlay, within } from "./overlay.js";

/** A stretch of the log with one activity. */
export interface LoggedStretch extends Interval {
  /** An id of `driverActivities`; `null` where the log does not say. */
  activity: string | null;
  /** The line that began it. */
  line: number | null;
  /** The part of it in which a Spark stage ran. The rest is the driver's alone. */
  inStagesMs: Millis;
}

export interface ActivityTime {
  activity: string | null;
  ms: Millis;
  inStagesMs: Millis;
}

/** Divides the whole log, from its first line to its last, into stretches of one activity each. */
export function divideLogByActivity(log: DriverLog): LoggedStretch[] {
  const whole = spanOf({ from: log.first, to: log.last });
  const layers = passageLayers(log).map((layer) =>
    layer.map((passage) => ({ ...spanOf(passage), activity: passage.activity, line: passage.from.line })),
  );
  const named = within(whole, overlay(layers));
  const unnamed = holesIn(whole, named).map((hole) => ({ ...hole, activity: null, line: null }));
  const stages = overlay([loggedStageSpans(log)]);
  return [...named, ...unnamed]
    .sort((a, b) => a.start - b.start)
    .map((stretch) => ({ ...stretch, inStagesMs: sum(within(stretch, stages), lengthOf) }));
}

/** A stage whose end is not logged was cancelled, unless the log stops first. */
function loggedStageSpans({ stages, last, stopped }: DriverLog): Interval[] {
  const running = new Map<number, number>();
  const spans: Interval[] = [];
  for (const { id, edge, time } of stages) {
    if (edge === "submitted") running.set(id, time);
    else spans.push({ start: running.get(id) ?? time, end: time });
    if (edge === "completed") running.delete(id);
  }
  const latest = [...running.values()].at(-1);
  return stopped || latest === undefined ? spans : [...spans, { start: latest, end: last.time }];
}

/** Adds up the time of each activity, and puts the largest first. */
export function timeByActivity(stretches: readonly LoggedStretch[]): ActivityTime[] {
  return [...groupBy(stretches, ({ activity }) => activity)]
    .map(([activity, own]) => ({ activity, ms: sum(own, lengthOf), inStagesMs: sum(own, (each) => each.inStagesMs) }))
    .sort((a, b) => b.ms - a.ms);
}
