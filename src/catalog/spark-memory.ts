// How Spark reads its memory settings, and how large a container it asks for. See `ResourceProfile` in Spark's source.
import type { Setting } from "../core/setting.js";
import { type Bytes, GIB, KIB, MIB } from "../core/units.js";
import { booleanOf, numberOf, stringOf } from "./config.js";

const EXECUTOR_HEAP = "spark.executor.memory";
export const DRIVER_HEAP = "spark.driver.memory";
export const OVERHEAD = "spark.executor.memoryOverhead";
const OVERHEAD_FACTOR = "spark.executor.memoryOverheadFactor";

/** Spark still reads the name that this key had before 2.3. */
const OLD_OVERHEAD = "spark.yarn.executor.memoryOverhead";
/** Spark's own key wins. The second is Amazon EMR's, and Spark sets the third to 0.4 for Python on Kubernetes. */
const FACTORS = [OVERHEAD_FACTOR, "spark.yarn.executor.memoryOverheadFactor", "spark.kubernetes.memoryOverheadFactor"];

const DEFAULT_HEAP = GIB;
const DEFAULT_FACTOR = 0.1;
const DEFAULT_LEAST_OVERHEAD = 384 * MIB;

/** Reads a size such as `6g` or `512mb`. A number with no unit counts MiB for most keys; pass `bareUnit` for others. */
export function parseMemory(text: string | null, bareUnit: Bytes = MIB): Bytes | null {
  const [, amount, unit] = /^(\d{1,18})(?:([kmgtp])b?|(b))?$/i.exec(text?.trim() ?? "") ?? [];
  if (amount === undefined) return null;
  if (unit) return Number(amount) * KIB ** ("kmgtp".indexOf(unit.toLowerCase()) + 1);
  return Number(amount) * (/b\s*$/i.test(text ?? "") ? 1 : bareUnit);
}

/** Writes a size as Spark reads it, rounded up. */
export const formatMemory = (bytes: Bytes): string =>
  bytes >= 4 * GIB ? `${Math.ceil(bytes / GIB)}g` : `${Math.ceil(bytes / MIB)}m`;

export const memorySetting = (settings: readonly Setting[], key: string, bareUnit?: Bytes): Bytes | null =>
  parseMemory(stringOf(settings, key), bareUnit);

/** In local mode there are no executors, and tasks run in the driver's JVM. */
export const isLocalMode = (settings: readonly Setting[]): boolean =>
  /^local(?:\[|$)/.test(stringOf(settings, "spark.master") ?? "");

/** The key that sizes the heap in which tasks run. */
export const taskHeapKey = (settings: readonly Setting[]): string =>
  isLocalMode(settings) ? DRIVER_HEAP : EXECUTOR_HEAP;

export const taskHeap = (settings: readonly Setting[]): Bytes =>
  memorySetting(settings, taskHeapKey(settings)) ?? DEFAULT_HEAP;

/** The overhead as it is written, where it is given as a size. Spark then ignores every factor. */
export const fixedOverhead = (settings: readonly Setting[]): string | null =>
  stringOf(settings, OVERHEAD) ?? stringOf(settings, OLD_OVERHEAD);

export const overheadFactor = (settings: readonly Setting[]): number =>
  FACTORS.map((key) => numberOf(settings, key)).find((factor) => factor !== null) ?? DEFAULT_FACTOR;

/** The room that an executor's container has beside the heap. */
export function executorOverhead(settings: readonly Setting[]): Bytes {
  const least = memorySetting(settings, "spark.executor.minMemoryOverhead") ?? DEFAULT_LEAST_OVERHEAD;
  return parseMemory(fixedOverhead(settings)) ?? Math.max(least, taskHeap(settings) * overheadFactor(settings));
}

/** The size at which YARN or Kubernetes kills an executor. */
export function containerLimit(settings: readonly Setting[]): Bytes {
  const python = memorySetting(settings, "spark.executor.pyspark.memory") ?? 0;
  const offHeap = booleanOf(settings, "spark.memory.offHeap.enabled")
    ? (memorySetting(settings, "spark.memory.offHeap.size", 1) ?? 0)
    : 0;
  return taskHeap(settings) + executorOverhead(settings) + python + offHeap;
}
