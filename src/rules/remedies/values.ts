// Whether a proposed value would change anything: the release must read the key, and the job must not have the value.
import { isAbsentIn, keyIn, releaseFor, spellingsOf } from "../../catalog/config-keys.js";
import { parseMemory } from "../../catalog/spark-memory.js";
import { isVendorBuild } from "../../catalog/version.js";
import type { Constraint } from "./constraint.js";
import { effectiveValue, givenValue, hasValue, type TargetJob } from "./job.js";

/** Limits that a remedy only ever raises, so that its number is of no use to a job that already has more. */
const ONLY_RAISED = /\.(?:memoryOverhead|buffer\.max|message\.maxSize|maxResultSize|spillable\.mem)$/;
/** Amounts that a remedy only ever lowers. */
const ONLY_LOWERED = /\.(?:wait_time_ms|columnarReaderBatchSize|numElementsForceSpillThreshold)$/;

function isAlreadyBeyond(job: TargetJob, key: string, proposed: string, direction: 1 | -1): boolean {
  const [current, wanted] = [parseMemory(effectiveValue(job, key)), parseMemory(proposed)];
  return current !== null && wanted !== null && direction * (current - wanted) >= 0;
}

/** A vendor's build may hold keys from later releases, and a release outside our catalog may hold any. */
function releaseLacks({ version }: TargetJob, key: string): boolean {
  if (version === null || releaseFor(version) === null || isVendorBuild(version) || keyIn(key, version)) return false;
  // Before 0.14 the streamer's keys were plain strings in the code, which our catalog of keys does not see.
  return !spellingsOf(key).some((name) => name.startsWith("hoodie.deltastreamer.")) && isAbsentIn(key, version);
}

/** Settings that are read only while a switch is on. */
const UNDER_SWITCH: [keys: RegExp, name: string][] = [
  [/^hoodie\.(?:metadata\.(?!enable$)|bloom\.index\.use\.metadata$)/, "hoodie.metadata.enable"],
  [/^hoodie\.(?:archive\.|commits\.archival\.|clean\.(?:trigger|async)\.)/, "hoodie.table.services.enabled"],
  [/^hoodie\.(?:commits\.archival\.|archive\.async)/, "hoodie.archive.automatic"],
  [/^hoodie\.filesystem\.remote\.|^hoodie\.embed\.timeline\.server\./, "hoodie.embed.timeline.server"],
  [/^spark\.sql\.parquet\.columnarReaderBatchSize$/, "spark.sql.parquet.enableVectorizedReader"],
  [/^spark\.sql\.adaptive\.(?!enabled$)/, "spark.sql.adaptive.enabled"],
];

/** A remedy that turns a setting on turns its switch on too, so this is about all other values. */
const inertWhileOff = ([keys, name]: [RegExp, string]): Constraint => ({
  keys,
  values: /^(?!true$)/i,
  rule: (job, _, key) =>
    givenValue(job, name)?.toLowerCase() === "false" && { inert: `\`${key}\` is not read while \`${name}\` is off.` },
});

export const VALUE_CONSTRAINTS: readonly Constraint[] = [
  ...UNDER_SWITCH.map(inertWhileOff),
  {
    keys: /^hoodie\./,
    rule(job, proposed, key) {
      if (!releaseLacks(job, key)) return false;
      const why = `Hudi ${job.version} does not have \`${key}\`.`;
      // Turning off a feature that the release lacks does nothing. But if the release lacks any other proposed key, the
      // rest of the remedy may do harm without it, so the remedy is refused.
      return proposed === "false" ? { inert: why } : { refused: why };
    },
  },
  {
    keys: /^spark\.driver\.maxResultSize$/,
    rule: (job, _, key) =>
      parseMemory(givenValue(job, key)) === 0 && { inert: `With \`${key}\` at 0, there is no limit.` },
  },
  // These hold a list. To replace it would take from the job what it has there, such as Delta Lake's extension.
  {
    keys: /^spark\.(?:sql\.extensions|kryo\.registrator)$|^hoodie\.meta\.sync\.client\.tool\.class$/,
    values: /^[\w.]+\.\w+$/,
    rule(job, proposed, key) {
      const listed = givenValue(job, key);
      const items = listed?.split(/\s*,\s*/) ?? [];
      // Another catalog's sync tool is meant to take the place of Hive's.
      const kept = items.filter((item) => !item.endsWith(".HiveSyncTool"));
      return (
        Boolean(listed) && {
          instead: { [key]: listed && items.includes(proposed) ? listed : [...kept, proposed].join() },
        }
      );
    },
  },
  {
    keys: ONLY_RAISED,
    rule: (job, proposed, key) =>
      isAlreadyBeyond(job, key, proposed, 1) && { inert: `\`${key}\` is already at least that high.` },
  },
  {
    keys: ONLY_LOWERED,
    rule: (job, proposed, key) =>
      isAlreadyBeyond(job, key, proposed, -1) && { inert: `\`${key}\` is already at least that low.` },
  },
  // With 0, Hudi takes the number of partitions that the input has.
  {
    keys: /^hoodie\..*parallelism$/,
    values: /^lower$/,
    rule: (job, _, key) => hasValue(job, key, "0") && { instead: { [key]: "fewer tasks than the stage has now" } },
  },
  {
    keys: /./,
    values: /^lower$/,
    rule: (job, _, key) => hasValue(job, key, "1") && { inert: `\`${key}\` is already 1, and cannot go lower.` },
  },
];
