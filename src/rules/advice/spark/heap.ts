import type { Change } from "../../../core/finding.js";
import { type Bytes, GIB, KIB, MIB } from "../../../core/units.js";
import type { SparkRun } from "../../../readers/spark/model.js";

const UNITS: Record<string, Bytes> = { b: 1, k: KIB, m: MIB, g: GIB, t: 1024 * GIB };

/** A memory setting of Spark. `bare` is the unit of a number that has none, which differs by key. */
export function memoryOf({ environment }: SparkRun, key: string, bare: Bytes = MIB): Bytes | null {
  const [, amount, unit = ""] =
    /^(\d+)(?:([bkmgt])b?)?$/.exec(environment.spark[key]?.trim().toLowerCase() ?? "") ?? [];
  return amount === undefined ? null : Number(amount) * (UNITS[unit] ?? bare);
}

/** In local mode tasks run in the driver. */
export const heapKeyOf = ({ environment }: SparkRun): string =>
  /^local(?:\[|$)/.test(environment.spark["spark.master"] ?? "") ? "spark.driver.memory" : "spark.executor.memory";

export function memoryChange({ environment }: SparkRun, key: string, bytes: Bytes): Change {
  const proposed = bytes >= 4 * GIB ? `${Math.ceil(bytes / GIB)}g` : `${Math.ceil(bytes / MIB)}m`;
  return { key, current: environment.spark[key] ?? null, proposed };
}

/** Spark's default heap is 1 GiB. */
export function doubledHeap(run: SparkRun): Change {
  const key = heapKeyOf(run);
  return memoryChange(run, key, 2 * (memoryOf(run, key) ?? GIB));
}
