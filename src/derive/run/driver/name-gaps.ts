// Explains the gaps of a run, in which no task ran, with evidence from the driver log, the tables and the event log.

import type { Millis } from "../../../core/units.js";
import type { Table } from "../../../readers/hudi/table.js";
import type { SparkRun } from "../../../readers/spark/model.js";
import { type Gap, lengthOf, type RunTimeline } from "../model.js";
import { stretchesOfRun } from "./from-run.js";
import { stretchesOfTable } from "./from-table.js";
import type { Stretch } from "./model.js";
import { holesIn, overlay, within } from "./overlay.js";

/** A shorter gap is left whole: most logs and stores keep time in seconds. */
const SHORTEST_SPLIT: Millis = 1000;

/**
 * The timeline's gaps, split by cause. Time that no evidence explains keeps its list of candidates. Where sources
 * disagree, the driver log (`logged`) is believed first, then the tables, then the event log.
 */
export async function nameGaps(
  run: SparkRun,
  timeline: RunTimeline,
  tables: readonly Table[],
  logged: Stretch[][],
): Promise<readonly Gap[]> {
  if (!timeline.gaps.some(isWorthNaming)) return timeline.gaps;
  const stored = await Promise.all(tables.map((table) => stretchesOfTable(timeline, table)));
  const stretches = overlay([...logged, ...stored.flat(), ...stretchesOfRun(run, timeline, logged.length > 0)]);
  return timeline.gaps.flatMap((gap) => (isWorthNaming(gap) ? split(gap, stretches) : gap));
}

const isWorthNaming = (gap: Gap): boolean => gap.cause === null && lengthOf(gap) > SHORTEST_SPLIT;

/** Makes one stretch of two adjacent ones, with the evidence of the longer. */
function joined(first: Stretch, second: Stretch): Stretch {
  return { ...(lengthOf(second) > lengthOf(first) ? second : first), start: first.start, end: second.end };
}

/** Splits a gap by cause. Adjacent pieces with the same cause are joined. */
function split(gap: Gap, stretches: readonly Stretch[]): Gap[] {
  const named: Stretch[] = [];
  for (const next of within(gap, stretches)) {
    const last = named.at(-1);
    if (last?.activity !== next.activity || last.end !== next.start) named.push(next);
    else named[named.length - 1] = joined(last, next);
  }
  return [
    ...named.map(({ start, end, activity, evidence }) => ({ ...gap, start, end, cause: { activity, evidence } })),
    ...holesIn(gap, named).map(({ start, end }) => ({ ...gap, start, end })),
  ].sort((a, b) => a.start - b.start);
}
