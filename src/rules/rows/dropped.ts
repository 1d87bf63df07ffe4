// Rows that a write was given and never stored.

import { pointersToKeys } from "../../catalog/config.js";
import { count, number } from "../../core/format.js";
import { DROP_DUPLICATES, DUPLICATE_POLICY, dropsStoredKeys } from "../../derive/duplicate-policy.js";
import type { Ledger } from "../../derive/ledger/model.js";
import type { RecordRules } from "../../derive/ledger/record-rules.js";
import { hasValue, propose } from "../remedies/job.js";
import { quoteSetting } from "../remedies/sentences.js";
import { type NoFinding, notGiven } from "../rule.js";
import {
  defineRule,
  findWorstWrite,
  type KnownWrite,
  named,
  type RowFacts,
  type RowFinding,
  WRITING_AGAIN,
  writeName,
} from "./facts.js";

const LARGE_DROP = {
  share: {
    value: 0.5,
    why: "Of the rows read. A batch of changes often has a few versions of a record, but seldom mostly so.",
  },
  rows: { value: 20, why: "A smaller batch can be mostly repeats by chance." },
};

/** The writes that dropped rows for this reason: any rows when a symptom asks, and otherwise a large share. */
function dropping(
  { writes, symptom }: RowFacts,
  reason: Ledger["dropReason"],
  limits: Record<keyof typeof LARGE_DROP, number>,
): KnownWrite[] {
  return writes.filter(({ ledger: { dropped, kept, dropReason } }) => {
    if (dropReason !== reason || !dropped) return false;
    return symptom !== null || (dropped >= limits.rows && dropped >= limits.share * (dropped + (kept ?? 0)));
  });
}

const droppedRows = ({ ledger }: KnownWrite): number => ledger.dropped ?? 0;

/** Such as `Upsert 20270102115552200 read 2,150 rows and wrote 430: 1,720`. */
function readAndWrote(write: KnownWrite): string {
  const { read, dropped, kept, droppedIsExact } = write.ledger;
  const given = read === null ? `at least ${count((dropped ?? 0) + (kept ?? 0), "row")}` : count(read, "row");
  const drop = `${droppedIsExact ? "" : "at least "}${number(dropped ?? 0)}`;
  return `${writeName(write)} read ${given} and wrote ${number(kept ?? 0)}: ${drop}`;
}

function nothingDropped({ writes }: RowFacts): [] | NoFinding {
  const isCounted = writes.length === 0 || writes.some(({ ledger }) => ledger.dropped !== null);
  return isCounted ? [] : notGiven("needs an event log that counts the rows read");
}

function survivor({ orderingFields, ordersAsText }: RecordRules): string {
  if (orderingFields.length === 0) return "The table has no ordering field, so which of them is kept is not defined.";
  const comparison = ordersAsText ? ", compared as text" : "";
  return `The one with the highest ${named("", orderingFields)} is kept${comparison}; between equal values it can be any of them.`;
}

export const batchRepeatsKeys = defineRule({
  id: "rows-share-a-key",
  about: "a write that dropped rows because they share a record key with other rows of its batch",
  symptoms: ["missing-rows", "not-updated"],
  thresholds: LARGE_DROP,
  async check(facts, limits) {
    const worst = findWorstWrite(dropping(facts, "repeated-key", limits), droppedRows);
    if (!worst) return nothingDropped(facts);
    const rules = await facts.recordRules();
    const isAboutVersions = facts.symptom === "not-updated";
    return {
      severity: facts.symptom === "missing-rows" ? "critical" : "warning",
      // Keeping one version of each record is what deduplication is for, so it explains a stale row only if the wrong one was kept.
      ...(isAboutVersions && { unconfirmed: true }),
      rows: worst.rows,
      title: `${readAndWrote(worst.write)} were dropped because other rows of the batch have the same ${named("record key", rules.keyFields)}.`,
      detail: `Hudi deduplicates a batch to one row for each key. ${survivor(rules)}${worst.others}`,
      action: isAboutVersions
        ? `Look at the batch's rows for one stale key. If the version that should win lacks the highest ${named("ordering value", rules.orderingFields)}, choose the right row in the job before the write, or load a new table that is ordered by a field that always grows.`
        : "If those rows are different records, the key is too short: load a new table from the source, with a key that also has the columns that tell them apart. If they are versions of one record, nothing is lost.",
      evidence: worst.evidence,
    };
  },
});

/** A commit does not count the rows that were dropped before it, so without the event log only the setting shows. */
function uncountedDrops({ symptom, writes, job }: RowFacts): RowFinding | null {
  const write = writes.findLast(({ operation, ledger }) => ledger.read === null && dropsStoredKeys(job, operation));
  if (!symptom || !write) return null;
  return {
    severity: "warning",
    unconfirmed: true,
    rows: 0,
    title: `The writer is set to drop each row whose key the table already has. ${writeName(write)} stored ${count(write.ledger.inserted ?? write.ledger.kept ?? 0, "row")}, and how many it dropped is not recorded.`,
    detail: "Such a row is discarded without an error, and the stored row stays as it was.",
    action:
      "Add the job's event log, or run the query below on the batch. If those rows should change the stored ones, write them as an upsert without that setting.",
    evidence: pointersToKeys(job.settings, [DROP_DUPLICATES, DUPLICATE_POLICY]),
  };
}

export const insertDropsStoredKeys = defineRule({
  id: "inserts-dropped",
  about: "an insert that is set to drop the rows whose key the table has",
  symptoms: ["missing-rows", "not-updated"],
  thresholds: LARGE_DROP,
  async check(facts, limits) {
    const worst = findWorstWrite(dropping(facts, "stored-key", limits), droppedRows);
    if (!worst) return uncountedDrops(facts) ?? nothingDropped(facts);
    const job = { ...facts.job, settings: [...facts.job.settings, ...(worst.write.settings ?? [])] };
    const byPolicy = hasValue(job, DUPLICATE_POLICY, "drop") === true;
    const byFlag = hasValue(job, DROP_DUPLICATES, "true") === true || !byPolicy;
    const { keyFields } = await facts.recordRules();
    return {
      severity: facts.symptom ? "critical" : "info",
      rows: worst.rows,
      title: `${readAndWrote(worst.write)} were dropped because the table already had their ${named("record key", keyFields)}.`,
      detail: `With ${byFlag ? quoteSetting(DROP_DUPLICATES, true) : quoteSetting(DUPLICATE_POLICY, "drop")}, an insert discards such a row without an error, and the stored row stays as it was.${worst.others}`,
      // Proof: upsert, write-batch-again
      action:
        "If those rows are newer versions, write the batch again as an upsert. If they are different records, the key is too short, and the table needs loading anew with a longer one.",
      changes: [
        propose(job, "hoodie.datasource.write.operation", "upsert"),
        ...(byFlag ? [propose(job, DROP_DUPLICATES, false)] : []),
        ...(byPolicy ? [propose(job, DUPLICATE_POLICY, "none")] : []),
      ],
      evidence: worst.evidence,
    };
  },
});

export const writeErrors = defineRule({
  id: "rows-failed-to-write",
  about: "a commit that went through although some of its rows could not be written",
  symptoms: ["missing-rows", "not-updated"],
  check({ writes }) {
    const failedRows = ({ ledger }: KnownWrite): number => ledger.failed ?? 0;
    const worst = findWorstWrite(writes.filter(failedRows), failedRows);
    if (!worst) return [];
    return {
      severity: "critical",
      rows: worst.rows,
      title: `${writeName(worst.write)} was committed without ${count(worst.rows, "row")} that could not be written.`,
      detail: `The commit counts them as write errors.${worst.others}`,
      // Proof: write-batch-again
      action: 'Search the executors\' logs for "Error writing record", fix what it names, and write the batch again.',
      ...WRITING_AGAIN,
      evidence: worst.evidence,
    };
  },
});

export const queryRemovesRows = defineRule({
  id: "fewer-rows-than-scanned",
  about: "a write that stored fewer rows than its query scanned, where the log does not show which step removed them",
  symptoms: ["missing-rows"],
  async check({ writes, recordRules }) {
    const gap = ({ ledger: { scanned, kept, droppedIsExact, dropped }, operation }: KnownWrite): number =>
      scanned === null || kept === null || operation === "delete" || (droppedIsExact && dropped !== 0)
        ? 0
        : scanned - kept;
    const isOwnQuery = ({ operation }: KnownWrite): boolean => !operation.endsWith("_prepped");
    const worst = findWorstWrite(
      writes.filter((write) => isOwnQuery(write) && gap(write) > 0),
      gap,
    );
    if (!worst) return [];
    const { scanned, kept, dropReason } = worst.write.ledger;
    const key = named("record key", (await recordRules()).keyFields);
    const who = dropReason
      ? `Either the job's query removed the rest, or Hudi did because they repeat a ${key}`
      : "The job's own query removed the rest, since this write keeps every row that it is given";
    return {
      severity: "warning",
      unconfirmed: true,
      rows: worst.rows,
      title: `${writeName(worst.write)} scanned ${count(scanned ?? 0, "row")} and wrote ${number(kept ?? 0)}. ${who}.`,
      detail: `Spark's log counts the rows that a query scans, and not those that pass its filters, joins and aggregates.${worst.others}`,
      action: dropReason
        ? "Run the query below on the DataFrame that the job writes. It tells the two apart."
        : "Check the query's filters and joins against one row that is missing.",
      evidence: worst.evidence,
    };
  },
});
