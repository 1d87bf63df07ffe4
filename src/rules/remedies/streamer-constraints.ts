// How HoodieStreamer's flags and settings depend on each other. Each comment names the class in Hudi's source that shows it.
import type { Constraint, Ruling } from "./constraint.js";
import { givenValue, hasFlag, type TargetJob, tableType } from "./job.js";

export const SOURCE_LIMIT = "--source-limit";
export const KAFKA_LIMIT = "hoodie.streamer.kafka.source.maxEvents";
const INLINE_COMPACTION = "hoodie.compact.inline";
const SCHEDULE_INLINE = "hoodie.compact.schedule.inline";
const NO_COMPACTION = "--disable-compaction";
const FILTER_DUPES = "--filter-dupes";
const FLAG_OF_KEY: Record<string, string> = {
  "hoodie.datasource.write.table.type": "--table-type",
  "hoodie.datasource.write.payload.class": "--payload-class",
  "hoodie.datasource.write.precombine.field": "--source-ordering-field",
};

/** HoodieStreamer decides by its flags whether it compacts inline, and fails on a setting that says otherwise. */
function agreeWithStreamer(job: TargetJob, proposed: string): Ruling | false {
  if (!job.streamerFlags) return false;
  const [isContinuous, isOff] = [hasFlag(job, "--continuous"), hasFlag(job, NO_COMPACTION)];
  if (/^false$/i.test(proposed))
    return !isContinuous && !isOff && { refused: "With these flags, HoodieStreamer insists on compacting inline." };
  if (isOff) return { instead: { [NO_COMPACTION]: "unset" } };
  return isContinuous
    ? { refused: "With `--continuous`, HoodieStreamer compacts in the background, and refuses to do it inline." }
    : { inert: "HoodieStreamer already compacts inline." };
}

/** Once neither flag is left, HoodieStreamer compacts inline, and the settings must not say otherwise. */
function allowInlineCompaction(job: TargetJob, _value: string, flag: string): Ruling | false {
  const otherFlag = flag === NO_COMPACTION ? "--continuous" : NO_COMPACTION;
  if (hasFlag(job, otherFlag) || (tableType(job) ?? givenValue(job, "--table-type")) === "COPY_ON_WRITE") return false;
  const against = Object.entries({ [INLINE_COMPACTION]: "false", [SCHEDULE_INLINE]: "true" }).filter(
    ([key, value]) => givenValue(job, key)?.toLowerCase() === value,
  );
  return against.length > 0 && { alsoSet: Object.fromEntries(against.map(([key]) => [key, "unset"])) };
}

/** HoodieStreamer takes its operation from `--op` alone, and refuses an upsert with `--filter-dupes`. */
function chooseOperation(job: TargetJob, proposed: string): Ruling | false {
  if (!job.streamerFlags) return false;
  const operation = proposed.toUpperCase();
  if (operation !== "UPSERT") return { instead: { "--op": operation } };
  if (!hasFlag(job, "--op")) return { inert: "HoodieStreamer upserts when it is given no `--op`." };
  return { instead: { "--op": operation, [FILTER_DUPES]: "unset" } };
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
    keys: /^hoodie\.combine\.before\.insert$/,
    values: /^true$/i,
    rule: (job) =>
      hasFlag(job, FILTER_DUPES) === false && {
        refused: "HoodieStreamer refuses to combine the rows of an insert, unless it also filters out stored keys.",
      },
  },
  { keys: /^--(?:continuous|disable-compaction)$/, values: /^unset$/, rule: allowInlineCompaction },
  // StreamSync.writeToSink
  { keys: /^hoodie\.datasource\.write\.operation$/, rule: chooseOperation },
  {
    keys: /^hoodie\.datasource\.(?:write\.insert\.drop\.duplicates|insert\.dup\.policy)$/,
    rule(job, proposed, key) {
      if (!job.streamerFlags) return false;
      if (/^false$/i.test(proposed)) return { instead: { [FILTER_DUPES]: "unset" } };
      return { inert: `HoodieStreamer does not read \`${key}\`.` };
    },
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
  // StreamSync reads these flags, and not the keys that they stand for.
  {
    keys: /^hoodie\.datasource\.write\./,
    rule(job, proposed, key) {
      const flag = FLAG_OF_KEY[key];
      return (
        flag !== undefined && ![null, proposed].includes(givenValue(job, flag)) && { instead: { [flag]: proposed } }
      );
    },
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
