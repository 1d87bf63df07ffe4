// How Hudi's settings depend on each other. Each comment names the class in Hudi's source that shows it.
import { booleanOf, enumOf, stringOf } from "../../catalog/config.js";
import { GLOBAL_INDEX } from "../../catalog/hazards.js";
import { isAtLeast } from "../../catalog/version.js";
import { DROP_DUPLICATES, readsPolicy } from "../../derive/duplicate-policy.js";
import type { Constraint, Ruling } from "./constraint.js";
import { effectiveValue, hasValue, INDEX_TYPE, indexType, type TargetJob, tableType } from "./job.js";

const TRUE = /^true$/i;
const FALSE = /^false$/i;
const TIMELINE_SERVER = "hoodie.embed.timeline.server";
const TABLE_SERVICES = "hoodie.table.services.enabled";
const MARKERS = "hoodie.write.markers.type";
const RETENTION_KEYS: Record<string, string> = {
  KEEP_LATEST_BY_HOURS: "hoodie.clean.hours.retained",
  KEEP_LATEST_FILE_VERSIONS: "hoodie.clean.fileversions.retained",
};

/** Sets a key unless it is known to have the value already. */
const ensure = (job: TargetJob, key: string, value: string): Ruling | false =>
  !hasValue(job, key, value) && { alsoSet: { [key]: value } };

/** Each global index has its own key for what becomes of a row that changes partition, so the choice is carried over. */
function replaceIndex(job: TargetJob, proposed: string): Ruling | false {
  const current = indexType(job) ?? "";
  if (current === "BUCKET") return { refused: "A bucket index cannot be changed without a rewrite of the table." };
  if (current === proposed || !GLOBAL_INDEX.test(current) || !GLOBAL_INDEX.test(proposed)) return false;
  // Only the record index leaves a row in its old partition by default.
  const movesRows =
    stringOf(job.settings, partitionUpdateKey(current)) ?? (current.includes("RECORD") ? "false" : null);
  return movesRows !== null && { alsoSet: { [partitionUpdateKey(proposed)]: movesRows } };
}

const partitionUpdateKey = (index: string): string =>
  `hoodie.${/BLOOM|SIMPLE|HBASE/.exec(index)?.[0].toLowerCase() ?? "record"}.index.update.partition.path`;

export const HUDI_CONSTRAINTS: readonly Constraint[] = [
  {
    keys: /^hoodie\.compact(?:\.|ion\.target\.)/,
    values: /^(?!false$|unset$)/i,
    rule: (job) => tableType(job) === "COPY_ON_WRITE" && { inert: "A Copy-on-Write table has nothing to compact." },
  },
  // BaseHoodieTableServiceClient reads no service's own switch while this one is off.
  {
    keys: /^hoodie\.(?:(?:compact|clustering)\.(?:schedule\.)?inline|clean\.automatic)$/,
    values: TRUE,
    rule: (job, proposed, key) =>
      hasValue(job, TABLE_SERVICES, "false") && { instead: { [key]: proposed, [TABLE_SERVICES]: "true" } },
  },
  // HoodieWriteConfig.Builder.validate
  {
    keys: /^hoodie\.compact\.inline$/,
    values: TRUE,
    rule: (job) => ensure(job, "hoodie.compact.schedule.inline", "false"),
  },
  // The data source turns inline compaction on for a Merge-on-Read table, whatever the key's default (HoodieSparkSqlWriter).
  {
    keys: /^hoodie\.compact\.schedule\.inline$/,
    values: TRUE,
    rule: ({ settings }) =>
      booleanOf(settings, "hoodie.compact.inline") !== false && { alsoSet: { "hoodie.compact.inline": "false" } },
  },
  // HoodieClusteringConfig.Builder.validate
  {
    keys: /^hoodie\.clustering\.inline$/,
    values: TRUE,
    rule(job) {
      if (indexType(job) === "BUCKET") return { refused: "With a bucket index, each bucket must stay one file group." };
      if (hasValue(job, "hoodie.clustering.async.enabled", "true")) {
        return { refused: "Clustering is set to run in the background, so find out why that does not keep up." };
      }
      return ensure(job, "hoodie.clustering.schedule.inline", "false");
    },
  },
  {
    keys: /^hoodie\.clustering\.schedule\.inline$/,
    values: TRUE,
    rule: (job) => ensure(job, "hoodie.clustering.inline", "false"),
  },
  // SparkConsistentBucketDuplicateUpdateStrategy writes an update to both the old bucket and the new.
  {
    keys: /^hoodie\.clustering\.updates\.strategy$/,
    values: /SparkAllowUpdateStrategy$/,
    rule: (job) =>
      hasValue(job, "hoodie.index.bucket.engine", "CONSISTENT_HASHING") && {
        refused: "An index with consistent hashing has an update strategy of its own.",
      },
  },
  // ClusteringPlanPartitionFilter
  {
    keys: /\.daybased\.(?:skipfromlatest|lookback)\.partitions$/,
    rule: (job) => ensure(job, "hoodie.clustering.plan.partition.filter.mode", "RECENT_DAYS"),
  },
  // NonSortPartitioner. The default sort mode has been NONE since 0.13.
  {
    keys: /^hoodie\.bulkinsert\.shuffle\.parallelism$/,
    rule(job) {
      if (indexType(job) === "BUCKET" || isAtLeast(job.version, "0.13.0") === false) return false;
      const sorts = hasValue(job, "hoodie.bulkinsert.sort.mode", "NONE") === false;
      const isUnknown = effectiveValue(job, "hoodie.bulkinsert.sort.mode") === null;
      return !sorts && !isUnknown && { inert: "With the sort mode NONE, bulk_insert keeps the input's partitions." };
    },
  },
  // Only HoodieMergeHandle has this map, and bulk_insert writes new files alone.
  {
    keys: /^hoodie\.memory\.merge\.max\.size$/,
    rule: (job) =>
      hasValue(job, "hoodie.datasource.write.operation", "bulk_insert") && { inert: "A bulk_insert merges no file." },
  },
  { keys: /^hoodie\.index\.type$/, values: /^(?:GLOBAL_)?(?:SIMPLE|BLOOM)$/, rule: replaceIndex },
  // HoodieTableMetaClient.validateTableProperties
  {
    keys: /^hoodie\.index\.type$/,
    values: /BLOOM/,
    rule: ({ settings, tableProperties }) =>
      booleanOf([...settings, ...(tableProperties ?? [])], "hoodie.populate.meta.fields") === false && {
        refused: "A table without Hudi's meta columns has no bloom filters for this index to read.",
      },
  },
  {
    keys: /^hoodie\.bloom\.index\.(?!update)/,
    rule: (job) => indexType(job)?.includes("BLOOM") === false && { inert: "The index is not a bloom index." },
  },
  {
    keys: /^hoodie\.simple\.index\.parallelism$/,
    rule(job, proposed) {
      const index = indexType(job);
      if (index === "GLOBAL_SIMPLE") return { instead: { "hoodie.global.simple.index.parallelism": proposed } };
      return index !== null && index !== "SIMPLE" && { inert: "The index is not the simple index." };
    },
  },
  // In 0.14 and 0.15 only SQL reads this policy (ProvidesHoodieConfig), and a DataFrame write stores the row again.
  {
    keys: /^hoodie\.datasource\.insert\.dup\.policy$/,
    values: /^drop$/i,
    rule: (job) => !readsPolicy(job) && { alsoSet: { [DROP_DUPLICATES]: "true" } },
  },
  // WriteMarkersFactory
  {
    keys: /^hoodie\.write\.markers\.type$/,
    values: /^TIMELINE_SERVER_BASED$/,
    rule: (job) =>
      hasValue(job, TIMELINE_SERVER, "false") && { inert: "With the timeline server off, Hudi writes direct markers." },
  },
  {
    keys: /^hoodie\.markers\.timeline_server_based\./,
    rule: (job) =>
      (hasValue(job, TIMELINE_SERVER, "false") || hasValue(job, MARKERS, "DIRECT")) && {
        inert: "This job's markers do not go through the timeline server.",
      },
  },
  // CleanPlanner reads only the key that belongs to the policy.
  {
    keys: /^hoodie\.clean\.commits\.retained$/,
    values: /^(?:higher|lower)$/,
    rule({ settings }, proposed) {
      const key = RETENTION_KEYS[enumOf(settings, "hoodie.clean.policy") ?? ""];
      return key !== undefined && { instead: { [key]: proposed } };
    },
  },
  // Before 0.14, HoodieWriteConfig.Builder.validate refuses a retention that reaches `hoodie.keep.min.commits`.
  {
    keys: /^hoodie\.clean\.commits\.retained$/,
    values: /^higher$/,
    rule: ({ version }) =>
      isAtLeast(version, "0.14.0") === false && {
        alsoSet: {
          "hoodie.keep.min.commits": "more than the commits retained",
          "hoodie.keep.max.commits": "more than that minimum",
        },
      },
  },
  {
    keys: /^hoodie\.clean\.async\.enabled$/,
    values: TRUE,
    rule: (job) => hasValue(job, "hoodie.clean.automatic", "false") && { inert: "This writer does not clean at all." },
  },
  // HoodieWriteConfig.Builder.validate
  {
    keys: /^hoodie\.write\.concurrency\.mode$/,
    values: /optimistic/i,
    rule: (job) =>
      hasValue(job, "hoodie.write.concurrency.mode", "NON_BLOCKING_CONCURRENCY_CONTROL")
        ? { inert: "The writer already uses non-blocking concurrency control." }
        : ensure(job, "hoodie.clean.failed.writes.policy", "LAZY"),
  },
  // A writer whose index is gone falls back to a scan of the table on every write (SparkMetadataTableRecordIndex).
  {
    keys: /^hoodie\.metadata\.enable$/,
    values: FALSE,
    rule(job) {
      const index = indexType(job) ?? "";
      if (!index.includes("RECORD")) return false;
      return { alsoSet: { [INDEX_TYPE]: GLOBAL_INDEX.test(index) ? "GLOBAL_SIMPLE" : "SIMPLE" } };
    },
  },
];
