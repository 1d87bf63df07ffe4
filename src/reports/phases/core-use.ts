import type { EpochMs, Interval, Millis } from "../../core/units.js";
import { slotTime } from "../../derive/run/wall-time.js";
import type { SparkRun } from "../../readers/spark/model.js";
import type { CoreUse } from "./report.js";

/** The run is divided into this many parts, which is about one for each pixel of the chart. */
const SAMPLES = 600;

/** How many cores were busy, and how many there were, in each of equal parts of the run. */
export function coreUse({ stages, executors, environment }: SparkRun, run: Interval): CoreUse {
  const width = (run.end - run.start) / SAMPLES;
  if (width <= 0) return { busy: [], available: [] };
  const busy = new Float64Array(SAMPLES);
  const available = new Float64Array(SAMPLES);
  const partAt = (time: EpochMs): number => Math.floor((time - run.start) / width);

  function spread(
    { start, end }: Interval,
    totals: Float64Array,
    coreTime: (from: EpochMs, to: EpochMs) => Millis,
  ): void {
    for (let at = Math.max(0, partAt(start)); at < SAMPLES; at++) {
      const from = run.start + at * width;
      if (from >= end) break;
      totals[at] = (totals[at] as number) + coreTime(from, from + width);
    }
  }

  const coresPerTask = Number(environment.spark["spark.task.cpus"]) || 1;
  for (const stage of stages) {
    const { launched, lastTaskEnd } = stage;
    if (launched === null || lastTaskEnd === null) continue;
    const at = partAt(launched);
    // In a long run, nearly every stage lies within one part.
    const occupancy = at === partAt(lastTaskEnd) ? null : stage.occupancy;
    if (occupancy) spread(occupancy, busy, (from, to) => coresPerTask * slotTime(occupancy, from, to));
    else (busy[at] as number) += coresPerTask * stage.taskTimeMs;
  }
  for (const { added, removed, cores } of executors) {
    const [start, end] = [added ?? run.start, removed ?? run.end];
    spread({ start, end }, available, (from, to) => (cores ?? 0) * (Math.min(to, end) - Math.max(from, start)));
  }
  const means = (totals: Float64Array): number[] =>
    Array.from(totals, (total) => Math.round((100 * total) / width) / 100);
  return { busy: means(busy), available: means(available) };
}
