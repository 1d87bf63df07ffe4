// Duplicates within a partition that come of how the rows were written.

import { unique } from "../../core/collections.js";
import { count, duration, number, series } from "../../core/format.js";
import { keysIn } from "../../derive/keys/incidents.js";
import { bucketNumber, skipsLookup } from "../../derive/keys/writes.js";
import { hasRecordIndex } from "../flink/writer.js";
import { isFlinkJob } from "../remedies/job.js";
import { capitalised, defineCause, fieldNames, writeName } from "./cause.js";
import { keysMissedByFlink } from "./flink.js";

export const insertWithoutLookup = defineCause({
  id: "keys-inserted-again",
  about: "an insert or bulk insert of keys that the table already had",
  mechanism: "no-lookup",
  explain({ first: { earlier, later }, incidents, keys, culprit, analysis, setting }) {
    const repeats = keysIn(incidents.filter((incident) => incident.later.commit === later.commit));
    const isReplay = analysis.tracedKeys === analysis.counts.repeatedKeys && repeats === later.write?.inserts;
    const replay = ` Every one of the ${count(repeats, "row")} of ${later.commit} repeats a stored key, as when a batch is run again.`;
    return {
      title: `${culprit} wrote ${keys} again that the table already had, first from ${writeName(earlier)}.`,
      detail: `An insert or a bulk insert does not look keys up in the table, so it adds a second row.${isReplay ? replay : ""}`,
      // Proof: upsert, merge-into
      action:
        "Write with upsert wherever a batch can hold a stored key, which includes any job that is retried. In Spark SQL, use MERGE INTO in place of INSERT INTO.",
      changes: [setting("hoodie.datasource.write.operation", "upsert")],
      risk: "An upsert looks every key up, so it takes longer.",
    };
  },
});

export const repeatsInOneBatch = defineCause({
  id: "keys-repeat-in-batch",
  about: "a write whose own input held a key more than once",
  mechanism: "one-batch",
  explain({ first: { later }, keys, culprit, analysis, setting }) {
    const isUpsert = later.write?.operation?.startsWith("upsert");
    const canCombine = analysis.table.properties.orderingFields.length > 0;
    const keyFields = fieldNames(analysis.table.properties.recordKeyFields, "the record key");
    return {
      title: `${culprit} wrote ${keys} more than once within one batch.`,
      detail: isUpsert
        ? "The input itself repeated these keys. An upsert combines such rows unless that is switched off, or the table has no ordering field."
        : "The input itself repeated these keys, and an insert or a bulk insert does not combine such rows unless it is told to.",
      action: `If rows with the same ${keyFields} are versions of one record, ${canCombine ? "have Hudi combine them before it writes" : "keep one of each in the job before the write, because the table has no ordering field for Hudi to choose by"}. If they are different records, add the field that tells them apart to the record key of a new table.`,
      changes: canCombine
        ? [setting(isUpsert ? "hoodie.combine.before.upsert" : "hoodie.combine.before.insert", "true")]
        : [],
      // Proof: combine-batch, upsert
      loss: "Of the rows of one key in a batch, only one is written. The others are dropped without an error.",
      precondition: "The record key identifies one row.",
    };
  },
});

export const overlappingWriters = defineCause({
  id: "keys-from-overlapping-writers",
  about: "two writes that ran at the same time and inserted the same new keys",
  mechanism: "overlapping-writers",
  explain({ first: { earlier, later }, incidents, keys }) {
    const others = new Set(incidents.map((incident) => incident.later.commit)).size - 1;
    const gap = (later.write?.instant.start ?? 0) - (earlier.write?.instant.start ?? 0);
    return {
      title: `Two writers ran at the same time and both inserted ${keys}: ${writeName(earlier)} and ${writeName(later)}${others > 0 ? `, and ${number(others)} more after them` : ""}.`,
      detail: `The second started ${duration(gap)} after the first, before that had committed, so each saw the keys as new and put them in a file group of its own. Optimistic concurrency control compares file groups and not keys, so a lock does not prevent this.`,
      action: "Run these writers one after the other, or split the input so that a key can reach only one of them.",
    };
  },
});

export const indexMissedKeys = defineCause({
  id: "keys-missed-by-index",
  about: "an upsert whose index did not find keys that were stored",
  mechanism: "index-missed",
  explain(found) {
    const { first, keys, culprit, hasRows, job } = found;
    const { earlier, later } = first;
    const [wasBucketed, isBucketed] = [earlier, later].map((origin) => hasRows && bucketNumber(origin) !== null);
    const stored = `${capitalised(writeName(earlier))} had stored them`;
    if (wasBucketed !== isBucketed) {
      return {
        title: `The index type changed: ${culprit.toLowerCase()} did not find the stored rows of ${keys}, and inserted them again.`,
        detail: `${stored} ${wasBucketed ? "with the bucket index, and the later rows are in a file group that is no bucket" : "in file groups that are no buckets, and the later rows are in a bucket"}. One kind of index cannot be relied on to find what another has placed.`,
        action:
          "Give every writer of this table the same `hoodie.index.type`. To change it, write a new table, as the corrected copy does.",
      };
    }
    const title = `${culprit} did not find the rows that ${keys} had in the same partition, and inserted them again.`;
    if (isFlinkJob(job) && !isBucketed && !hasRecordIndex(job)) return { title, ...keysMissedByFlink(found) };
    const mayOverlap = earlier.write?.instant.end === null;
    return {
      title,
      detail: `${stored}, so the index missed them. The table does not show why. An \`INMEMORY\` index, a Flink job that lost its state, a record index that is behind, a change of index type, and a global index that meets a key in two partitions all do this.${mayOverlap ? " So do two writers that overlap, which this copy cannot rule out, because it has lost the times at which its commits ended." : ""}`,
      action: `Compare \`hoodie.index.type\` between the jobs that made ${earlier.commit} and ${later.commit}. \`hudi-rca table health TABLE\` shows whether the metadata table, which holds the record index, is behind.`,
    };
  },
});

export const causeIsGone = defineCause({
  id: "keys-repeat-untraced",
  about: "keys that repeat within a partition, whose first commits can no longer be found",
  mechanism: "history-gone",
  explain({ first: { later }, incidents, keys, hasRows }) {
    const inserters = unique(
      incidents.flatMap((incident) => [...incident.earlier.possibleInserters, ...incident.later.possibleInserters]),
    );
    const suspects = inserters
      .filter(skipsLookup)
      .map(({ operation, time }) => `${operation?.replaceAll("_", " ")} ${time}`);
    const lead =
      suspects.length > 0
        ? ` Of the writes that added rows to these files, ${series(suspects.sort(), 3)} looked no key up, which can cause this.`
        : "";
    return {
      title: `${capitalised(keys)} had more than one row in a partition by commit ${later.commit}. Which commit added them cannot be told.`,
      detail: hasRows
        ? `Later writes updated these rows, and the file versions that would show their first commits are cleaned away or too large to read.${lead}`
        : "Later writes updated these rows, so their commit times no longer show who inserted them.",
      action: hasRows
        ? `Look for an insert, a bulk insert or two overlapping writes up to then: \`hudi-rca table timeline TABLE --archived --until ${later.commit}\`.`
        : "Trace one partition that has such keys through its older files: `hudi-rca table duplicates TABLE --partition PATH`.",
    };
  },
});
