// Updates that were written and do not show.

import { compareText } from "../../core/collections.js";
import { count, number } from "../../core/format.js";
import type { SurprisingMerges } from "../../derive/ledger/contests.js";
import type { RecordRules } from "../../derive/ledger/record-rules.js";
import type { Ordering } from "../../readers/hudi/rows/values.js";
import { askForSnapshot } from "../remedies/sentences.js";
import { missingEvidence, notApplicable, notGiven } from "../rule.js";
import {
  defineRule,
  findWorstWrite,
  instantPointer,
  type KnownWrite,
  named,
  type OrderingExample,
  RAISING_ORDERING,
  type RowFacts,
  writeName,
} from "./facts.js";

/** Text that goes from the year down, with padded numbers and no zone offset, sorts as its times do. */
const SORTS_BY_TIME = /^(?:19|20)\d\d(?:[-/ T:]?\d\d){1,5}(?:\.?\d{1,9})?Z?$/;

/** Whether comparing these values as text can disagree with what they stand for. With no value at hand, it can. */
function textMisleads(values: Ordering[]): boolean {
  const texts = values.flat().filter((value) => typeof value === "string");
  const [first = "", second] = texts;
  const shape = (text: string): string => text.replace(/\d/g, "0");
  if (second !== undefined && shape(first) !== shape(second)) return true;
  return !SORTS_BY_TIME.test(first) && !(second !== undefined && /^\d+$/.test(first));
}

/** The clause that ends a title, and what to do, for updates that lost on their ordering value. */
function lostOnOrdering({ orderingFields, ordersAsText }: RecordRules, values: Ordering[]) {
  const field = named("ordering field", orderingFields);
  if (ordersAsText && textMisleads(values)) {
    return {
      because: `the ${field} is a string, and their values sort lower as text than the stored ones`,
      general:
        "Text is compared character by character, so that 10 is lower than 9, and a date that begins with its day or month does not sort by time.",
      action: `If the batch is the newer data, load a new table in which ${named("", orderingFields)} is a timestamp or a number, and write the batch to it. A write cannot make that change of type in this one.`,
    };
  }
  return {
    because: `their ${field} is lower than in the stored rows${ordersAsText ? ", compared as text" : ""}`,
    general: "Hudi keeps the version with the higher ordering value, whichever was written last.",
    ...RAISING_ORDERING,
    // Proof: write-batch-again
    action: `If the batch is the newer data, find why its ${named("", orderingFields)} is lower, such as another unit or time zone, and write it again with values above the stored ones. If it is late or replayed data, Hudi did right.`,
  };
}

const ignoredRows = ({ ledger }: KnownWrite): number => ledger.ignored ?? 0;
const sentToBaseFiles = ({ ledger: { ignored, applied } }: KnownWrite): number => (ignored ?? 0) + (applied ?? 0);

export const updatesIgnored = defineRule({
  id: "updates-ignored",
  about: "updates that a write sent to a base file, and that changed nothing in it",
  symptoms: ["not-updated"],
  thresholds: {
    share: { value: 0.9, why: "Of the updates. A few late ones are normal, and ordering exists to ignore them." },
    rows: { value: 10, why: "A smaller batch can be all late by chance." },
  },
  async check({ writes, symptom, recordRules, contests }, limits) {
    const isStriking = (write: KnownWrite): boolean =>
      !write.isMergeInto && ignoredRows(write) >= Math.max(limits.rows, limits.share * sentToBaseFiles(write));
    const worst = findWorstWrite(
      writes.filter((write) => ignoredRows(write) > 0 && (symptom || isStriking(write))),
      ignoredRows,
    );
    if (!worst) {
      const hasNoTable = writes.length > 0 && writes.every(({ ledger }) => ledger.inserted === null);
      return hasNoTable ? notGiven("needs the tables") : [];
    }
    const { write, others, evidence } = worst;
    const rules = await recordRules();
    const { applied, countsAreExact } = write.ledger;
    const least = countsAreExact ? "" : "at least ";
    const outcome = applied
      ? `${least}${number(worst.rows)} of them ${worst.rows === 1 ? "was" : "were"} ignored`
      : "none was applied";
    const sent = `${writeName(write)} had ${least}${count(sentToBaseFiles(write), "update")}, and ${outcome}`;
    const found = { severity: symptom ? "critical" : "warning", rows: worst.rows, evidence } as const;
    if (rules.customMerge || write.isMergeInto || rules.higherValueWins === false || rules.orderingFields.length === 0)
      return { ...found, ...keptForAnotherReason(sent, write, rules, others) };

    const stored = (await contests?.keptOrdering(write.instant ?? "")) ?? null;
    const { because, general, ...remedy } = lostOnOrdering(rules, [stored ?? contests?.storedOrdering ?? null]);
    const doubt =
      write.isMergeInto === false ? "" : " A `MERGE INTO` whose condition does not hold leaves the same counts.";
    return {
      ...found,
      title: `${sent}: ${because}.`,
      detail: `${general} The updates that lost are stored nowhere.${doubt}${others}`,
      ...(contests &&
        stored !== null && { example: { recordKey: null, incomingValue: null, storedValue: contests.print(stored) } }),
      ...remedy,
    };
  },
});

function keptForAnotherReason(sent: string, write: KnownWrite, rules: RecordRules, others: string) {
  if (rules.customMerge && !write.isMergeInto) {
    return {
      title: `${sent}: ${rules.customMerge} kept the stored rows.`,
      detail: `That is your own code, so why it chose them cannot be told from here.${others}`,
      action: "Call that code with one stored row and its update, and see which it returns.",
    };
  }
  const mayLose = rules.orderingFields.length > 0 && (write.isMergeInto || rules.higherValueWins !== false);
  const ordering = `their ${named("ordering field", rules.orderingFields)} is lower than in the stored rows${rules.ordersAsText ? ", compared as text" : ""}`;
  const condition = write.isMergeInto
    ? "no `WHEN MATCHED` condition of the `MERGE INTO` held"
    : "it was a `MERGE INTO` whose condition did not hold";
  return {
    title: `${sent}: ${mayLose ? `either ${ordering}, or ` : ""}${condition}.`,
    detail: `The commit's counts do not say why a row was left as it was.${others}`,
    action: mayLose
      ? "Compare the ordering value of one such row in the batch and in the table. If the batch's is not lower, check the statement's conditions."
      : "Check the statement's conditions against one row that should have changed.",
  };
}

/** The commit with most such records, as a write of the timeline if that still has it. */
function worstCommit(byCommit: Map<string, SurprisingMerges>, writes: KnownWrite[]) {
  const commits = [...byCommit]
    .map(([instant, upsets]) => ({ instant, ...upsets }))
    .sort((a, b) => compareText(a.instant, b.instant));
  const worst = findWorstWrite(commits, ({ keys }) => keys);
  const write = writes.find(({ instant }) => instant === worst?.write.instant);
  return (
    worst && {
      ...worst,
      example: worst.write.example,
      name: write ? writeName(write) : `Commit ${worst.write.instant}`,
    }
  );
}

const printExample = (
  { key, incoming, stored }: SurprisingMerges["example"],
  { print }: NonNullable<RowFacts["contests"]>,
): OrderingExample => ({
  recordKey: key,
  incomingValue: print(incoming),
  storedValue: print(stored),
});

/** A sentence with a space before it, if the two values look like one time in seconds and in a smaller unit. */
function unitHint({ incoming, stored }: SurprisingMerges["example"]): string {
  const power = Math.log10(Number(stored) / Number(incoming));
  const isOtherUnit =
    typeof stored !== "string" && Number(incoming) > 1e8 && [3, 6, 9].some((one) => Math.abs(power - one) < 0.05);
  return isOtherUnit
    ? ` The batch's value is about ${number(10 ** Math.round(power))} times smaller, as a time in another unit would be.`
    : "";
}

export const loggedUpdatesLose = defineRule({
  id: "logged-updates-lose",
  about: "updates and deletes in log files that lose to an earlier version when a query merges them",
  symptoms: ["not-updated", "missing-rows"],
  async check({ contests, writes, symptom, recordRules }) {
    if (!contests)
      return writes.some(({ ledger }) => ledger.logged) ? missingEvidence("needs the table's data files") : [];
    // A record that loses is missing only if what it lost to is a delete.
    const lost = [...contests.lost].filter(([, { example }]) => symptom === "not-updated" || example.isAgainstDelete);
    const worst = worstCommit(new Map(lost), writes);
    if (!worst) return [];
    const { example, name, rows, others, evidence } = worst;
    const { because, general, ...remedy } = lostOnOrdering(await recordRules(), [example.stored, example.incoming]);
    const isAfterDelete = example.isAgainstDelete;
    const unseen = contests.mayBeMisread ? "that a query may not show" : "that no query shows";
    return {
      severity: "critical",
      rows,
      ...(contests.mayBeMisread && { unconfirmed: true }),
      title: isAfterDelete
        ? `${name} wrote ${count(rows, "record")} ${unseen}: an earlier delete of their keys wins over them.`
        : `${name} wrote ${count(rows, example.isDelete ? "delete" : "update")} ${unseen}: ${because}.`,
      detail: `${general}${unitHint(example)}${others}`,
      example: printExample(example, contests),
      ...remedy,
      evidence,
    };
  },
});

export const olderVersionWins = defineRule({
  id: "older-version-wins",
  about: "a write that replaced rows with versions that have a lower ordering value",
  symptoms: ["not-updated"],
  async check({ contests, writes, recordRules }) {
    if (!contests) return missingEvidence("needs the table's data files");
    const worst = worstCommit(contests.wentBack, writes);
    const rules = await recordRules();
    // Text that only sorts lower may well be the newer value.
    if (!worst || (rules.ordersAsText && textMisleads([worst.example.stored, worst.example.incoming]))) return [];
    return {
      severity: "critical",
      rows: worst.rows,
      title: `${worst.name} replaced ${count(worst.rows, "row")} with older versions, whose ${named("ordering field", rules.orderingFields)} is lower.`,
      example: printExample(worst.example, contests),
      detail: `In this table the last write wins, so a late or replayed batch undoes newer updates.${worst.others}`,
      // Proof: write-batch-again, add-ordering-field
      action:
        "Write the newer versions again. To stop it, leave out of each batch the rows that are older than the stored ones, or load a new table that merges by event time (`DefaultHoodieRecordPayload` before Hudi 1.0).",
      evidence: worst.evidence,
    };
  },
});

export const readerSkipsLogs = defineRule({
  id: "reader-sees-only-base-files",
  about: "a read-optimized query of a table whose newest changes are in log files",
  symptoms: ["not-updated", "missing-rows"],
  check({ readOptimizedQuery, timeline, contests, symptom }) {
    if (!readOptimizedQuery) return notApplicable("No read-optimized query is shown.");
    const uncompacted = timeline?.uncompacted;
    const counted = contests && contests.onlyInLogs + (symptom === "not-updated" ? contests.changedInLogs : 0);
    const rows = counted ?? uncompacted?.records ?? null;
    if (timeline && !rows) return [];
    const since = uncompacted ? `, from commit ${uncompacted.since} on` : "";
    const unseen = rows
      ? `the changes to ${count(rows, "record")} that are only in log files${since}`
      : "anything that was written to log files since the last compaction";
    return {
      severity: "critical",
      rows: rows ?? 0,
      title: `The query is read-optimized, so it does not see ${unseen}.`,
      detail: "On Merge-on-Read such a query reads only base files, and those change when the table is compacted.",
      action: `Query the snapshot: ${askForSnapshot()}. If the reader cannot, compact more often.`,
      evidence: [readOptimizedQuery, ...(uncompacted ? [instantPointer(uncompacted.since)] : [])],
    };
  },
});
