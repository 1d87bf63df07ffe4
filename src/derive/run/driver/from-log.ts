// Puts a driver log on the event log's clock. Spark's default layout has whole seconds and no zone.

import { groupBy, maxBy, unique } from "../../../core/collections.js";
import { lastPathPart } from "../../../core/json.js";
import { type EpochMs, type Interval, MINUTE, type Millis, SECOND } from "../../../core/units.js";
import { MOST_OFFSET, ZONE_STEP } from "../../../readers/hudi/zone.js";
import type { SparkRun } from "../../../readers/spark/model.js";
import { type DriverLog, type Passage, type TimedLine, tellsOfTime } from "../../../readers/text/driver/model.js";
import { TOO_BROAD, WAIT_SIGNS } from "../../../readers/text/driver/signs.js";
import { applyInstantFate, type InstantFate } from "../endings.js";
import { firstIndexWhere } from "../lookups.js";
import type { Operation, RunTimeline } from "../model.js";
import type { Stretch } from "./model.js";

/**
 * How far the time of a scheduler's log line may be from the time of its event. Spark serializes the stage's tasks
 * between the two.
 */
const SLACK: Millis = 3 * SECOND;
/** How far Spark's first line may be from the start of the application. */
const START_SLACK: Millis = 2 * MINUTE;
const MOST_ATTEMPTS = 4;

/** A line whose time the event log has to the millisecond. */
interface Anchor extends TimedLine {
  /** What to add to the driver log's time to get the event log's. */
  shift: Millis;
}

/** The earliest and the latest moment at which a line can have been logged. */
type Bounds = (mark: TimedLine) => [EpochMs, EpochMs];

/**
 * Makes the function that places a line of the driver log on the event log's clock. Returns `null` if the two logs are
 * not from the same run.
 */
function lineBounds(log: DriverLog, run: SparkRun): Bounds | null {
  const anchors = findAnchors(log, run);
  const unanchored =
    log.stages.length > 0 && run.stages.length > 0 ? null : zoneShift(log.first, run.application.start, START_SLACK);
  if (anchors.length === 0 && unanchored === null) return null;
  return ({ line, time }) => {
    const next = firstIndexWhere(anchors, (anchor) => anchor.line > line);
    const [before, after] = [anchors[next - 1], anchors[next]];
    // Daylight saving can change the shift within a run.
    const nearest =
      before && after && Math.abs(time + before.shift - before.time) > Math.abs(time + after.shift - after.time)
        ? after
        : before;
    const earliest = time + ((nearest ?? after)?.shift ?? unanchored ?? 0);
    const latest = earliest + log.resolution;
    const clamped = (moment: EpochMs): EpochMs => Math.min(Math.max(moment, earliest), latest);
    return [clamped(before?.time ?? earliest), clamped(after?.time ?? latest)];
  };
}

function zoneShift({ time }: TimedLine, real: EpochMs | null, slack: Millis): Millis | null {
  if (real === null) return null;
  const shift = Math.round((real - time) / ZONE_STEP) * ZONE_STEP + 0;
  return Math.abs(shift) <= MOST_OFFSET && Math.abs(real - time - shift) <= slack ? shift : null;
}

/**
 * Finds the stages on whose times both logs agree. Enough of the stages must agree, because another run of the same job
 * has the same stage ids.
 */
function findAnchors(log: DriverLog, run: SparkRun): Anchor[] {
  const attempts = groupBy(run.stages, ({ id }) => id);
  const common = log.stages.filter(({ id }) => attempts.has(id));
  const anchors = common.flatMap((mark) =>
    (attempts.get(mark.id) ?? [])
      .flatMap(({ [mark.edge]: time }) => {
        const shift = zoneShift(mark, time, SLACK);
        return shift === null || time === null ? [] : [{ line: mark.line, time, shift }];
      })
      .slice(0, 1),
  );
  const usual = maxBy(groupBy(anchors, ({ shift }) => shift).values(), ({ length }) => length) ?? [];
  // A file can hold a few attempts of the application, of which the event log is one.
  return usual.length * MOST_ATTEMPTS >= common.length ? anchors : [];
}

/**
 * Arranges the log's passages as layers for `overlay`. Each kind of wait is one layer, and the steps are the bottom
 * layer.
 */
export function passageLayers({ waits, steps }: DriverLog): Passage[][] {
  const kinds = unique(WAIT_SIGNS.map(({ activity }) => activity));
  return [...kinds.map((kind) => waits.filter(({ activity }) => activity === kind)), steps];
}

/**
 * Converts the driver log's passages into layers of stretches on the event log's clock. Each stretch is cut down to the
 * time that it covers for certain. If the log cannot be used, `mismatch` says why.
 */
export function alignDriverLog(
  log: DriverLog,
  run: SparkRun,
): { layers?: Stretch[][]; writes?: TimedWrite[]; mismatch?: string } {
  if (!tellsOfTime(log))
    return { mismatch: `${log.source} has no lines of a Spark driver at level INFO, so it explains no gap` };
  const bounds = lineBounds(log, run);
  if (!bounds)
    return { mismatch: `${log.source} fits the event log in no time zone, so it is taken for another run's` };
  const name = lastPathPart(log.source);
  const layers = passageLayers(log).map((layer) =>
    layer
      .filter(({ activity }) => !TOO_BROAD.has(activity))
      .map(({ activity, words, from, to }) => ({
        start: bounds(from)[1],
        end: bounds(to)[0],
        activity,
        evidence: `Lines ${from.line} to ${to.line} of ${name}, from "${words}".`,
      })),
  );
  const writes = log.writes.map(({ instant, committed, from, to }) => {
    const [start, end] = bounds(from);
    return { instant, committed, interrupted: log.interruptedLine === to.line, isOver: log.stopped, start, end };
  });
  return { layers, writes };
}

/** A write of the driver log. Its instant was requested between `start` and `end`, on the event log's clock. */
interface TimedWrite extends InstantFate, Interval {
  instant: string;
  /** Whether the log goes on to Spark's end. One that is cut off may lack the commit. */
  isOver: boolean;
}

/** Gives each write that is not known to have committed its instant, and the ending that the driver log shows. */
export function withLoggedEndings(timeline: RunTimeline, writes: TimedWrite[] = []): readonly Operation[] {
  const byInstant = new Map(writes.map((write) => [write.instant, write]));
  const during = ({ start, end }: Operation): TimedWrite | undefined => {
    const inside = writes.slice(
      firstIndexWhere(writes, (write) => write.end >= start),
      firstIndexWhere(writes, (write) => write.start > end),
    );
    // When the log has only whole seconds, the instants of the writes before and after can seem to fall just inside
    // this one.
    const free = inside.filter(({ instant }) => !taken.has(instant));
    return free.length === 1 ? free[0] : undefined;
  };
  const taken = new Set(timeline.operations.map(({ instant }) => instant));
  return timeline.operations.map((operation) => {
    if (operation.ending === null || operation.ending === "committed") return operation;
    const write = operation.instant ? byInstant.get(operation.instant) : during(operation);
    return write
      ? applyInstantFate({ ...operation, instant: write.instant }, write, timeline.finished && write.isOver)
      : operation;
  });
}
