// How Spark's settings depend on each other, on the cluster and on the stage at fault.
import { booleanOf, numberOf, stringOf } from "../../catalog/config.js";
import {
  DRIVER_HEAP,
  executorOverhead,
  fixedOverhead,
  formatMemory,
  isLocalMode,
  OVERHEAD,
  overheadFactor,
  taskHeap,
} from "../../catalog/spark-memory.js";
import { isAtLeast } from "../../catalog/version.js";
import type { Constraint, Ruling } from "./constraint.js";
import type { TargetJob } from "./job.js";

const DEFAULT_SHUFFLE_PARTITIONS = 200;
const PYTHON_ON_KUBERNETES = 0.4;
const TRACKING = "spark.dynamicAllocation.shuffleTracking.enabled";

/** Spark refuses to start dynamic allocation unless shuffle files outlive their executor (ExecutorAllocationManager). */
function keepsShuffleFiles({ settings, sparkVersion }: TargetJob): boolean {
  const isOn = (key: string) => booleanOf(settings, key) === true;
  const tracks = booleanOf(settings, TRACKING) ?? isAtLeast(sparkVersion ?? null, "3.4.0") === true;
  const migrates = isOn("spark.decommission.enabled") && isOn("spark.storage.decommission.shuffleBlocks.enabled");
  return tracks || migrates || isOn("spark.shuffle.service.enabled");
}

/**
 * Checks a proposed overhead factor. Spark ignores the factor before 3.3 and when a fixed overhead is set, and it helps
 * only if it gives more memory than the job has. Otherwise a fixed overhead is proposed in its place.
 */
function raiseOverhead({ settings, sparkVersion }: TargetJob, proposed: string, key: string): Ruling | false {
  const knowsHeap = stringOf(settings, "spark.executor.memory") !== null;
  const overhead = executorOverhead(settings);
  const givesMore = knowsHeap
    ? Number(proposed) * taskHeap(settings) > overhead
    : Number(proposed) > overheadFactor(settings);
  const isRead = fixedOverhead(settings) === null && isAtLeast(sparkVersion ?? null, "3.3.0") !== false;
  // Python on Kubernetes gets its own factor without any setting, so a config that shows none may already have it.
  const showsFactor = settings.some((setting) => setting.key.endsWith(".memoryOverheadFactor"));
  const mayHaveMore = /^k8s:/.test(stringOf(settings, "spark.master") ?? "") && !showsFactor;
  if (isRead && mayHaveMore && Number(proposed) <= PYTHON_ON_KUBERNETES) return { instead: { [key]: "0.5" } };
  if (isRead && givesMore) return false;
  if (!knowsHeap && fixedOverhead(settings) === null) return { instead: { [OVERHEAD]: "higher" } };
  const wanted = Math.max(knowsHeap ? Number(proposed) * taskHeap(settings) : 0, 1.5 * overhead);
  return { instead: { [OVERHEAD]: formatMemory(wanted) } };
}

export const SPARK_CONSTRAINTS: readonly Constraint[] = [
  {
    keys: /^spark\.executor\.memory$/,
    rule: ({ settings }, proposed) => isLocalMode(settings) && { instead: { [DRIVER_HEAP]: proposed } },
  },
  {
    keys: /^spark\.(?:executor\.(?!memory$)|dynamicAllocation\.|reducer\.)/,
    rule: ({ settings }) => isLocalMode(settings) && { inert: "In local mode there are no executors." },
  },
  {
    keys: /^spark\.executor\.memoryOverhead/,
    rule: ({ settings }) =>
      /^(?:spark:|local-cluster)/.test(stringOf(settings, "spark.master") ?? "") && {
        inert: "A standalone cluster puts no limit on the memory beside the heap.",
      },
  },
  {
    keys: /^spark\.(?:storage\.)?decommission\./,
    rule: ({ sparkVersion }) =>
      isAtLeast(sparkVersion ?? null, "3.1.0") === false && { inert: "Spark has this setting from 3.1." },
  },
  // A session has one such catalog, and Delta Lake and Iceberg put their own there.
  {
    keys: /^spark\.sql\.catalog\.spark_catalog$/,
    rule({ settings }, proposed, key) {
      const isTaken = ![null, proposed].includes(stringOf(settings, key));
      return (
        isTaken && { instead: { [key]: `${proposed} in a session of its own, as this job needs its other catalog` } }
      );
    },
  },
  { keys: /^spark\.executor\.memoryOverheadFactor$/, rule: raiseOverhead },
  {
    keys: /^spark\.executor\.cores$/,
    values: /^lower$/,
    rule({ settings, executorCores }) {
      const cores = executorCores ?? numberOf(settings, "spark.executor.cores") ?? Infinity;
      const coresPerTask = numberOf(settings, "spark.task.cpus") ?? 1;
      return cores < 2 * coresPerTask && { inert: "Each executor already runs one task at a time." };
    },
  },
  {
    keys: /^spark\.dynamicAllocation\.enabled$/,
    values: /^true$/i,
    rule(job) {
      if (keepsShuffleFiles(job)) return false;
      if (isAtLeast(job.sparkVersion ?? null, "3.0.0") !== false) return { alsoSet: { [TRACKING]: "true" } };
      return { refused: "Before Spark 3.0, dynamic allocation needs an external shuffle service on every host." };
    },
  },
  {
    keys: /^spark\.sql\.shuffle\.partitions$/,
    values: /^higher$/,
    rule({ settings, sparkVersion, stage }) {
      if (!stage) return false;
      if (!stage.readsSqlShuffle) return { inert: "The stage at fault reads no shuffle that Spark SQL made." };
      // Adaptive execution merges small partitions however many there are, and has been on by default since Spark 3.2.
      const adapts = booleanOf(settings, "spark.sql.adaptive.enabled") ?? isAtLeast(sparkVersion ?? null, "3.2.0");
      const wasMerged =
        stage.tasks < (numberOf(settings, "spark.sql.shuffle.partitions") ?? DEFAULT_SHUFFLE_PARTITIONS);
      return adapts && wasMerged && { instead: { "spark.sql.adaptive.coalescePartitions.enabled": "false" } };
    },
  },
  {
    keys: /^spark\.reducer\.|^hoodie\.\w+\.shuffle\.parallelism$/,
    rule: ({ stage }) => stage?.readsShuffle === false && { inert: "The stage at fault reads no shuffle." },
  },
];
