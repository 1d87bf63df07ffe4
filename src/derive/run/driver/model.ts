// The type for a stretch of the driver's time, and small helpers for the lines of a driver log.

import type { Pointer } from "../../../core/finding.js";
import { timestamp } from "../../../core/format.js";
import type { EpochMs, Interval } from "../../../core/units.js";
import type { TimedLine } from "../../../readers/text/driver/model.js";

/** A time in which the evidence shows what the driver was doing. */
export interface Stretch extends Interval {
  /** An id of `driverActivities`. */
  activity: string;
  /** What shows it, in a sentence. */
  evidence: string;
}

export const linePointer = ({ source }: { source: string }, { line }: { line: number }): Pointer => ({
  kind: "line",
  source,
  line,
});

export const spanOf = ({ from, to }: { from: TimedLine; to: TimedLine }): Interval => ({
  start: from.time,
  end: to.time,
});

/** A time on a log's own clock, whose zone is not known. */
export const wallClock = (time: EpochMs): string => timestamp(time).replace(" UTC", "");
