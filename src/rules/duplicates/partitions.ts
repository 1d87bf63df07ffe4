// Keys that are live in several partitions. That is a fault in a table of current states, and the purpose of a table of snapshots.

import { number } from "../../core/format.js";
import { type Incident, keysIn } from "../../derive/keys/incidents.js";
import { skipsLookup } from "../../derive/keys/writes.js";
import { isFlinkJob } from "../remedies/job.js";
import { type Case, capitalised, defineCause, fieldNames, shareText, writeName } from "./cause.js";
import { followRowsOnFlink } from "./flink.js";

const DATED = /(?:^|\D)(?:19|20)\d\d(?:\D|\d\d|$)/;
/** A field such as `updated_date` is no snapshot's date: it changes with the record. */
const DATE_OF_CHANGE = /updat|modif|chang/i;

export const keysAcrossPartitions = defineCause({
  id: "keys-across-partitions",
  about: "keys that are live in more than one partition, by mistake or by design",
  mechanism: "other-partition",
  thresholds: {
    mostKeys: {
      value: 0.5,
      why: "Where keys are unique only within a partition, most of them repeat. Rows that changed partition are usually fewer.",
    },
    nearlyAllKeys: {
      value: 0.8,
      why: "A new dated partition that repeats nearly every key is a snapshot, even when it is only the second.",
    },
  },
  explain(found, limits) {
    const reason = signOfDesign(found, limits);
    return reason ? byDesign(found, reason) : partitionChanged(found);
  },
});

/** The evidence that the repeats are meant, as a sentence. `null` if there is none. */
function signOfDesign(
  { incidents, first, analysis: { counts, table } }: Case,
  limits: { mostKeys: number; nearlyAllKeys: number },
): string | null {
  const share = counts.repeatedAcrossPartitions / counts.keys;
  if (share < limits.mostKeys) return null;
  const holdsForMost = (test: (incident: Incident) => boolean): boolean =>
    keysIn(incidents.filter(test)) >= keysIn(incidents) / 2;
  if (holdsForMost(({ earlier, later }) => later.isExact && earlier.commit === later.commit)) {
    return `One commit wrote a key to several partitions at once, starting with ${writeName(first.later)}.`;
  }
  if (holdsForMost(({ earlier, later }) => later.isExact && earlier.lastCommit > later.commit)) {
    return "The older rows went on being updated after the newer ones were written.";
  }
  const followsUpdates = table.properties.partitionFields.some((field) => DATE_OF_CHANGE.test(field));
  const isDated = !followsUpdates && incidents.every(({ later }) => DATED.test(later.partition));
  const isMostlyThrice = counts.rows - counts.keys >= 1.5 * counts.repeatedAcrossPartitions;
  return isDated && (isMostlyThrice || share >= limits.nearlyAllKeys)
    ? `Dated partitions repeat most keys, as snapshots do, starting with ${writeName(first.later)}.`
    : null;
}

function byDesign({ analysis: { counts, table } }: Case, reason: string) {
  const fields = fieldNames(table.properties.partitionFields, "the partition");
  return {
    cause: "by-design",
    severity: "info",
    title: `${capitalised(shareText(counts.repeatedAcrossPartitions, counts.keys))} keys are in more than one partition, and that looks intended.`,
    detail: `${reason} Hudi keeps a key unique within each partition, so a record here is its key together with ${fields}.`,
    action: `If that is the design, change nothing, and filter or group queries by ${fields}. If there should be one row for each key, partition a new table by a field that stays the same for a record.`,
    risk: "Do not switch this table to a global index. The next upsert of a key would delete its rows in the other partitions.",
  } as const;
}

function partitionChanged(found: Case) {
  const { first, keys, culprit, hasRows, analysis, job, setting } = found;
  const { earlier, later } = first;
  const fields = fieldNames(analysis.table.properties.partitionFields, "the partition field");
  const example = hasRows ? `, such as from \`${earlier.partition}\` to \`${later.partition}\`` : "";
  const operation = later.write?.operation ?? null;
  const isInsert = later.isExact && later.write !== null && skipsLookup(later.write);
  const why = isInsert
    ? `The write was ${operation === "insert" ? "an" : "a"} \`${operation}\`, which looks no key up`
    : "An index that is not global looks for a key only in the partition of the incoming row";
  const observed = {
    title:
      later.isExact && earlier.commit === later.commit
        ? `${culprit} wrote ${keys} to more than one partition, because the partition value changed within one batch.`
        : `${culprit} changed the partition value of ${keys}, and their old rows stayed.`,
    detail: `${why}. So when ${fields} changed${example}, Hudi inserted a second row.`,
  };
  if (isFlinkJob(job)) return { ...observed, ...followRowsOnFlink(found) };
  return {
    ...observed,
    // Proof: global-index
    action: `If a key should have one row in the whole table, upsert with a global index, which moves the row. If keys need only be unique within a partition, nothing is wrong.`,
    changes: [
      setting("hoodie.index.type", "GLOBAL_SIMPLE"),
      ...(isInsert ? [setting("hoodie.datasource.write.operation", "upsert")] : []),
    ],
    // Proof: record-index-off, move-to-record-index
    risk: `\`GLOBAL_SIMPLE\` reads the keys of all ${number(analysis.counts.rows)} rows at each write. The record index is faster, but it cannot be built while a key is in two partitions, and by default it leaves a row in its old partition.`,
  };
}

export const partitionRespelled = defineCause({
  id: "keys-in-respelled-partition",
  about: "one partition under two folder names",
  mechanism: "partition-spelling",
  explain({ first: { earlier, later }, keys, culprit, setting }) {
    const [wasHiveStyle, isHiveStyle] = [earlier.partition.includes("="), later.partition.includes("=")];
    const [name, before] =
      wasHiveStyle === isHiveStyle
        ? ["partitionpath.urlencode", earlier.partition.includes("%")]
        : ["hive_style_partitioning", wasHiveStyle];
    return {
      title: `${culprit} spelled the partition path in a new way, and inserted ${keys} again.`,
      detail: `\`${earlier.partition}\` became \`${later.partition}\`. Hudi takes those for two partitions, and looks for a key only in the new one.`,
      // Proof: test/real/rows.test.ts
      action: "Give every writer the setting that the table was first written with.",
      changes: [setting(`hoodie.datasource.write.${name}`, before)],
      risk: "Rows that exist only under the new spelling would then be inserted again, so make this change on the corrected copy.",
    };
  },
});
