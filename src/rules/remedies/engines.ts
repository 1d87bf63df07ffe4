// What a setting means to an engine other than Spark. Remedies are written with the names that Spark jobs use.
import { allNamesForKey, findSetting } from "../../catalog/config.js";
import { flinkCounterpart, flinkNameIn } from "../../catalog/flink-options.js";
import { CHANGELOG, hasStateIndex, isOn, operationOfJob, plansOption, runsOption } from "../flink/writer.js";
import type { Constraint } from "./constraint.js";
import { isFlinkJob, type TargetJob, tableType } from "./job.js";

const HADOOP_PREFIX = "spark.hadoop.";
const TRUE = /^true$/i;

const isOtherEngine = (job: TargetJob): boolean => isFlinkJob(job) || (Boolean(job.engine) && job.engine !== "spark");

/** The keys of Spark's indexes, shuffles and data source, and of HoodieStreamer. No code of Flink's writer reads them. */
export const SPARK_ONLY_KEYS =
  /^hoodie\.(?:(?:bloom|simple|global\.simple)\.index\.(?!filter)|\w+\.shuffle\.parallelism$|bulkinsert\.sort\.mode$|(?:delta)?streamer\.|datasource\.(?:insert\.|read\.|compaction\.async|write\.(?:row\.writer|reconcile|insert\.drop))|write\.set\.null|enable\.data\.skipping$|metadata\.(?:global\.)?record\.)/;

/** A constraint that holds for a Flink job alone. */
const forFlink = ({ rule, ...scope }: Constraint): Constraint => ({
  ...scope,
  rule: (job, proposed, key) => isFlinkJob(job) && rule(job, proposed, key),
});

const FLINK_CONSTRAINTS: Constraint[] = [
  { keys: SPARK_ONLY_KEYS, rule: (_job, _value, key) => ({ inert: `Flink's writer does not read \`${key}\`.` }) },
  // HoodieTableSink builds the operators that compact and cluster from Flink's own options.
  {
    keys: /^hoodie\.compact\.(?:schedule\.)?inline$/,
    values: TRUE,
    rule: (job, _, key) =>
      tableType(job) === "COPY_ON_WRITE"
        ? { inert: "A Copy-on-Write table has nothing to compact." }
        : {
            instead: {
              [plansOption("compaction")]: "true",
              [runsOption("compaction")]: String(!key.includes("schedule")),
            },
          },
  },
  {
    keys: /^hoodie\.clustering\.(?:inline|async\.enabled)$/,
    values: TRUE,
    rule: () => ({ instead: { [runsOption("clustering")]: "true" } }),
  },
  {
    keys: /^hoodie\.clustering\.async\.enabled$/,
    rule: () => ({ instead: { [plansOption("clustering")]: "false" } }),
  },
  // OptionsResolver.needsAsyncClustering and needsScheduleClustering
  {
    keys: /^clustering\.async\.enabled$/,
    values: TRUE,
    rule(job) {
      if (job.hasWholeConfig && operationOfJob(job) !== "insert")
        return { refused: "Flink clusters only in append mode, where `write.operation` is `insert`." };
      return !isOn(job, plansOption("clustering")) && { alsoSet: { [plansOption("clustering")]: "true" } };
    },
  },
  // Pipelines.hoodieStreamWrite
  {
    keys: /^hoodie\.index\.type$/,
    values: /^(?!FLINK_STATE$|BUCKET$)\S+$/,
    rule: () => ({ refused: "This index is for Spark. Flink finds keys with its state index or the bucket index." }),
  },
  {
    keys: /^index\.(?:global\.enabled|bootstrap\.enabled|state\.ttl)$/,
    rule: (job) => !hasStateIndex(job) && { inert: "Only an upsert with the state index has this option." },
  },
  // BucketAssignFunction
  {
    keys: /^index\.global\.enabled$/,
    values: TRUE,
    rule: (job) =>
      isOn(job, CHANGELOG) && {
        refused: `With \`${CHANGELOG}\`, Flink's index does not follow a row to another partition. The source must send a delete for the old one.`,
      },
  },
];

export const ENGINE_CONSTRAINTS: readonly Constraint[] = [
  // Spark hands these keys to Hadoop without the prefix. Other engines read them from `core-site.xml`.
  {
    keys: /^spark\.hadoop\./,
    rule: (job, proposed, key) => isOtherEngine(job) && { instead: { [key.slice(HADOOP_PREFIX.length)]: proposed } },
  },
  {
    keys: /^spark\.|^hoodie\.streamer\.|^--/,
    rule: (job, _, key) => isOtherEngine(job) && { inert: `Only a Spark job reads \`${key}\`.` },
  },
  ...FLINK_CONSTRAINTS.map(forFlink),
];

/** The name to show for a reviewed setting. A Flink job gets its own option, unless it sets Hudi's key, which would win. */
export function nameForEngine(job: TargetJob, key: string): string {
  const counterpart = isFlinkJob(job) ? flinkCounterpart(key) : null;
  if (!counterpart) return key;
  const given = findSetting(job.settings, key)?.key;
  const isRead = given !== undefined && (!counterpart.ignoresKey || allNamesForKey(counterpart.option).includes(given));
  return isRead ? given : flinkNameIn(counterpart.option, job.version);
}
