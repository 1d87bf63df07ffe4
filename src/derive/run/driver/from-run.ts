// What the event log alone shows of the driver's time.
import type { Interval } from "../../../core/units.js";
import type { SparkRun } from "../../../readers/spark/model.js";
import type { RunTimeline } from "../model.js";
import { isContinuousStreamer, showsCatalogSync } from "../streamer.js";
import type { Stretch } from "./model.js";
import { holesIn, overlay } from "./overlay.js";

/** A driver log shows HoodieStreamer's rounds themselves, so with one they are not inferred. */
export function stretchesOfRun(run: SparkRun, timeline: RunTimeline, hasDriverLog: boolean): Stretch[][] {
  return [
    betweenBatches(run, timeline),
    hasDriverLog ? [] : betweenRounds(run, timeline),
    outsideStatements(run, timeline),
  ];
}

/** Keeps only the start and end of each item, because `overlay` copies every field of an item that it cuts. */
const spansOf = (items: readonly Interval[]): Interval[] => items.map(({ start, end }) => ({ start, end }));

/** Gives one cause to all the time in a span that none of the `busy` intervals covers. */
const outside = (span: Interval, busy: readonly Interval[], activity: string, evidence: string): Stretch[] =>
  holesIn(span, busy).map(({ start, end }) => ({ start, end, activity, evidence }));

function betweenBatches({ streamingQueries }: SparkRun, { operations }: RunTimeline): Stretch[] {
  const batches = overlay([streamingQueries.flatMap((query) => spansOf(query.batches))]);
  const [first, last] = [batches[0], batches.at(-1)];
  if (!first || !last) return [];
  const evidence = "One micro-batch had ended, and the next had not begun.";
  return outside({ start: first.start, end: last.end }, overlay([batches, spansOf(operations)]), "idle", evidence);
}

/**
 * A round of HoodieStreamer that finds no data runs no job. A catalog sync runs none either, and a write that stops
 * short of its commit may be waiting for the lock, so the time after those is left open.
 */
function betweenRounds(run: SparkRun, timeline: RunTimeline): Stretch[] {
  if (!isContinuousStreamer(run) || showsCatalogSync(run)) return [];
  const busy = overlay([spansOf(timeline.operations)]);
  const writes = timeline.operations.filter(({ kind, parent }) => kind === "write" && parent === null);
  const evidence =
    "HoodieStreamer runs with `--continuous`, and began no write. A round that finds no new data leaves no event.";
  return writes.flatMap((write, at) => {
    if (write.status !== "succeeded") return [];
    const pause = { start: write.end, end: writes[at + 1]?.start ?? timeline.end };
    return outside(pause, busy, "idle", evidence);
  });
}

/**
 * The data source and SQL do all their writing, catalog sync included, inside a SQL execution. The write client of
 * HoodieStreamer or of a stream works outside any, so this holds only for a run with no such writer.
 */
function outsideStatements(run: SparkRun, timeline: RunTimeline): Stretch[] {
  const writers = timeline.operations.filter(({ kind, parent }) => kind !== "query" && parent === null);
  const enclosed = writers.length > 0 && writers.every(({ sqlExecutionId }) => sqlExecutionId !== null);
  if (!enclosed || run.streamingQueries.length > 0 || run.log.compacted || run.log.damagedLines > 0) return [];
  const statements = run.sqlExecutions.map(({ start, end }) => ({ start, end: end ?? timeline.end }));
  const evidence = "No SQL execution was open, and this job writes to Hudi only inside them.";
  return outside(timeline, overlay([statements, spansOf(timeline.operations)]), "outside-writes", evidence);
}
