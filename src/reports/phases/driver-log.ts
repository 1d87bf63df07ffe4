// The report of `phases` on a driver log alone.

import { InputError } from "../../core/errors.js";
import type { Finding, RuleStatus } from "../../core/finding.js";
import { type Report, SCHEMA_VERSION } from "../../core/report.js";
import type { Interval } from "../../core/units.js";
import {
  type ActivityTime,
  divideLogByActivity,
  type LoggedStretch,
  timeByActivity,
} from "../../derive/run/driver/log-timeline.js";
import { spanOf } from "../../derive/run/driver/model.js";
import { within } from "../../derive/run/driver/overlay.js";
import { type DriverLog, type SyncRound, tellsOfTime } from "../../readers/text/driver/model.js";
import type { RuleResults } from "../../rules/rule.js";

/** Where a driver's time went, as its log tells. Times are on the log's own clock, read as UTC unless it gives a zone. */
export interface DriverLogReport extends Report<"driver-phases">, Interval {
  source: string;
  /** `false` when the log does not show Spark stopping. */
  finished: boolean;
  /** The time spent on each activity. These add up to the log's length. */
  time: ActivityTime[];
  stretches: LoggedStretch[];
  writes: DriverLogWrite[];
  /** The rounds of HoodieStreamer, if the log is from one. */
  rounds: SyncRound[];
  findings: Finding[];
  checked: RuleStatus[];
}

/** One write in the driver log. It lasts from the request of its instant to the end of its catalog sync or round. */
export interface DriverLogWrite extends Interval {
  instant: string;
  /** Hudi's word, which the log shows only at the commit. */
  type: string | null;
  committed: boolean;
  line: number;
  time: Omit<ActivityTime, "inStagesMs">[];
}

export function driverLogReport(log: DriverLog, results: RuleResults): DriverLogReport {
  const { source, rounds, asyncService } = log;
  if (!tellsOfTime(log)) {
    throw new InputError(
      `${source} has no lines of a Spark driver at level INFO, so it gives no timeline. Give the event log, or give this to \`hudi-rca diagnose\`.`,
    );
  }
  const stretches = divideLogByActivity(log);
  const writes = log.writes.map(({ instant, type, committed, ...marks }) => {
    const span = spanOf(marks);
    const time = timeByActivity(within(span, stretches)).map(({ activity, ms }) => ({ activity, ms }));
    return { instant, type, committed, ...span, line: marks.from.line, time };
  });
  return {
    schemaVersion: SCHEMA_VERSION,
    kind: "driver-phases",
    source,
    finished: log.stopped,
    ...spanOf({ from: log.first, to: log.last }),
    time: timeByActivity(stretches),
    stretches,
    writes,
    rounds,
    ...results,
    warnings: asyncService
      ? [
          `an async service logs between the writer's lines from line ${asyncService.line}, so each moment goes to the thread that logged last`,
        ]
      : [],
  };
}
