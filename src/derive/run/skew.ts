// How unevenly the work of a stage was spread over its tasks. Every figure for skew comes from here.
import type { Bytes, Millis } from "../../core/units.js";
import type { Stage } from "../../readers/spark/model.js";

/** The largest task of a stage beside a typical one. */
export interface Skew<Unit extends number> {
  max: Unit;
  typical: Unit;
  ratio: number;
}

/** Measures skew in the durations of the tasks that succeeded. Returns `null` if fewer than two did. */
export function timeSkew({ quantiles, metrics, taskTimeMs, wastedTimeMs }: Stage): Skew<Millis> | null {
  if (!quantiles || metrics.numCompleteTasks < 2) return null;
  const { max, median } = quantiles.duration;
  // Among few tasks the slow ones pull the median up, so the mean of all but the slowest is used when it is lower.
  const typical = Math.min(median, (taskTimeMs - wastedTimeMs - max) / (metrics.numCompleteTasks - 1));
  return { max, typical, ratio: max / Math.max(typical, 1) };
}

/**
 * Measures skew in the bytes that tasks read from the shuffle, or else from the input. Spark logs these only for tasks
 * that finish.
 */
export function readSkew({ quantiles }: Stage): Skew<Bytes> | null {
  const read = quantiles && (quantiles.shuffleReadBytes.max > 0 ? quantiles.shuffleReadBytes : quantiles.inputBytes);
  return read && read.median > 0 ? { max: read.max, typical: read.median, ratio: read.max / read.median } : null;
}
