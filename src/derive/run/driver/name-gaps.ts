// Lays the driver log, the tables and the event log's own marks over the gaps of a run.
import type { Millis } from "../../../core/units.js";
import type { Table } from "../../../readers/hudi/table.js";
import type { SparkRun } from "../../../readers/spark/model.js";
import { type Gap, lengthOf, type RunTimeline } from "../model.js";
import { stretchesOfRun } from "./from-run.js";
import type { DriverLog, Stretch } from "./model.js";
import { holesIn, overlay, within } from "./overlay.js";

/** A shorter gap is left whole: most logs and stores keep time in seconds. */
const SHORTEST_SPLIT: Millis = 1000;

export interface GapEvidence {
  run: SparkRun;
  /** Already joined to the timeline. */
  tables: readonly Table[];
  driverLog: DriverLog | null;
}

/** Splits `timeline.gaps` by cause, and leaves the rest with its candidates. Returns why the driver log was of no use. */
export async function nameGaps(timeline: RunTimeline, { run, tables, driverLog }: GapEvidence): Promise<string | null> {
  const logged = driverLog
    ? (await import("./from-log.js")).stretchesOfLog(driverLog, run)
    : { layers: [], mismatchReason: null };
  if (!timeline.gaps.some(isWorthNaming)) return logged.mismatchReason;
  const stored = await Promise.all(
    tables.map(async (table) => (await import("./from-table.js")).stretchesOfTable(timeline, table)),
  );
  const stretches = overlay([...logged.layers, ...stored.flat(), ...stretchesOfRun(run, timeline)]);
  timeline.gaps = timeline.gaps.flatMap((gap) => (isWorthNaming(gap) ? split(gap, stretches) : gap));
  return logged.mismatchReason;
}

const isWorthNaming = (gap: Gap): boolean => gap.cause === null && lengthOf(gap) > SHORTEST_SPLIT;

/** Neighbours of one cause become one piece, with the evidence of the longer. */
function split(gap: Gap, stretches: readonly Stretch[]): Gap[] {
  const named: Stretch[] = [];
  for (const next of within(gap, stretches)) {
    const last = named.at(-1);
    if (last?.activity !== next.activity || last.end !== next.start) named.push(next);
    else Object.assign(last, { end: next.end, evidence: (lengthOf(next) > lengthOf(last) ? next : last).evidence });
  }
  return [
    ...named.map(({ start, end, activity, evidence }) => ({ ...gap, start, end, cause: { activity, evidence } })),
    ...holesIn(gap, named).map((hole) => ({ ...gap, ...hole })),
  ].sort((a, b) => a.start - b.start);
}
