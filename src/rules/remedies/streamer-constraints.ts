// How HoodieStreamer's flags and settings depend on each other. Each comment names the class in Hudi's source that shows it.
import type { Constraint, Ruling } from "./constraint.js";
import { givenValue, hasFlag, type TargetJob, tableType } from "./job.js";

export const SOURCE_LIMIT = "--source-limit";
export const KAFKA_LIMIT = "hoodie.streamer.kafka.source.maxEvents";
const INLINE_COMPACTION = "hoodie.compact.inline";

/** HoodieStreamer decides by its flags whether it compacts inline, and fails on a setting that says otherwise. */
function agreeWithStreamer(job: TargetJob, proposed: string): Ruling | false {
  if (!job.streamerFlags) return false;
  const compactsInline = !(hasFlag(job, "--continuous") || hasFlag(job, "--disable-compaction"));
  if (/^true$/i.test(proposed) === compactsInline)
    return compactsInline && { inert: "HoodieStreamer already compacts inline." };
  return {
    refused:
      "HoodieStreamer refuses this setting, since its flags decide: it compacts inline, or in the background with `--continuous`, unless `--disable-compaction` is passed.",
  };
}

/** Whether the job is known to read a source whose class has no such word in its name. */
const readsOtherThan = (job: TargetJob, source: RegExp): boolean => {
  const name = givenValue(job, "--source-class") ?? "";
  // A class of the user's own can extend any source.
  return name.startsWith("org.apache.hudi.") && !source.test(name);
};

export const STREAMER_CONSTRAINTS: readonly Constraint[] = [
  {
    keys: /^hoodie\.streamer\.|^--/,
    rule: ({ streamerFlags }, _, key) => streamerFlags === false && { inert: `Only HoodieStreamer reads \`${key}\`.` },
  },
  // StreamSync.getHoodieClientConfig
  { keys: /^hoodie\.compact\.inline$/, values: /^(?:true|false)$/i, rule: agreeWithStreamer },
  {
    keys: /^--continuous$/,
    values: /^unset$/,
    rule: (job) =>
      givenValue(job, INLINE_COMPACTION)?.toLowerCase() === "false" &&
      (tableType(job) ?? givenValue(job, "--table-type")) !== "COPY_ON_WRITE" &&
      !hasFlag(job, "--disable-compaction") && { alsoSet: { [INLINE_COMPACTION]: "unset" } },
  },
  {
    keys: /^--/,
    values: /^unset$/,
    rule: (job, _, flag) => hasFlag(job, flag) === false && { inert: `The job is not given \`${flag}\`.` },
  },
  // StreamSync orders by its flag. A literal value is left alone, since it brings the key in line with the table's.
  {
    keys: /^hoodie\.datasource\.write\.precombine\.field$/,
    values: / /,
    rule: ({ streamerFlags }, proposed) =>
      Boolean(streamerFlags) && { instead: { "--source-ordering-field": proposed } },
  },
  // HoodieIngestionService.startService
  {
    keys: /^--min-sync-interval-seconds$/,
    rule: (job) => hasFlag(job, "--continuous") === false && { inert: "Only a continuous job pauses between rounds." },
  },
  {
    keys: /^hoodie\.streamer\.(?:source\.kafka|kafka\.source)\./,
    rule: (job) => readsOtherThan(job, /Kafka|Debezium/) && { inert: "The job's source is not Kafka." },
  },
  // KafkaOffsetGen.getNextOffsetRanges
  {
    keys: /^hoodie\.streamer\.kafka\.source\.maxEvents$/,
    rule: (job, proposed) => hasFlag(job, SOURCE_LIMIT) && { instead: { [SOURCE_LIMIT]: proposed } },
  },
  // CloudObjectsSelectorCommon
  {
    keys: /^hoodie\.streamer\.source\.cloud\.data\./,
    rule: (job) =>
      readsOtherThan(job, /EventsHoodieIncrSource/) && {
        inert: "Only the sources that follow a table of S3 or GCS events read this key.",
      },
  },
  // S3EventsHoodieIncrSource reads only its own key in 0.14.0. In 1.x it reads the common key first.
  {
    keys: /\.cloud\.data\.ignore\.relpath\.substring$/,
    rule(job, proposed, key) {
      if (readsOtherThan(job, /S3Events/)) return false;
      const forS3 = { "hoodie.streamer.source.s3incr.ignore.key.substring": proposed };
      return readsOtherThan(job, /GcsEvents/) && givenValue(job, key) === null
        ? { instead: forS3 }
        : { alsoSet: forS3 };
    },
  },
];
