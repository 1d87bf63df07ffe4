// Rows that the table had, and that a later write or a restore took away.

import { findSetting, pointerTo, stringOf } from "../../catalog/config.js";
import { present } from "../../core/collections.js";
import type { Pointer } from "../../core/finding.js";
import { codeSeries, count, number, series } from "../../core/format.js";
import { hasGlobalIndex } from "../../derive/ledger/run-writes.js";
import type { Replaced } from "../../derive/ledger/table-writes.js";
import { hasValue } from "../remedies/job.js";
import { otherJob, proposeInWords, quoteSetting } from "../remedies/sentences.js";
import { notGiven } from "../rule.js";
import {
  defineRule,
  findWorstWrite,
  instantPointer,
  type KnownWrite,
  named,
  WRITING_AGAIN,
  writeName,
} from "./facts.js";

/** Hudi logs this as it deletes a table for a save with the mode `Overwrite`. */
const DELETING_THE_TABLE = "Deleting existing data";

// How to get back the rows that a write removed.
// Proof: read-removed-rows
function recovery({ instant }: KnownWrite, writes: KnownWrite[]): string {
  const before = writes.findLast((write) => write.instant !== null && instant !== null && write.instant < instant);
  const option = before?.instant
    ? proposeInWords(otherJob(), { "as.of.instant": before.instant }, (setting) => setting)
    : "`as.of.instant` set to the commit before";
  return `read the table with ${option} and copy the old rows out, before the cleaner removes their files`;
}

const MOST_NAMED = 3;

/** A finding also lists the partitions that it names in a field, because that is how redaction learns to hide them. */
const firstOfEach = (...lists: string[][]): string[] => lists.flatMap((list) => list.slice(0, MOST_NAMED));

const partitionNames = (partitions: string[]): string =>
  partitions.join("") === ""
    ? "the table"
    : `${partitions.length === 1 ? "partition" : "partitions"} ${codeSeries(partitions, MOST_NAMED)}`;

export const tableRecreated = defineRule({
  id: "table-deleted-by-save-mode",
  about: "a DataFrame that was saved with the mode Overwrite, which deletes the table first",
  symptoms: ["missing-rows"],
  check({ writes, logs = [] }) {
    const notice = logs.flatMap(({ notices }) => notices).findLast(({ text }) => text.includes(DELETING_THE_TABLE));
    const ofRun = writes.filter(({ operationId }) => operationId !== undefined);
    const saving = ofRun.findLast((write) => write.savesWithOverwrite && write.operation !== "insert_overwrite_table");
    const hadTable = notice !== undefined || (saving !== undefined && saving !== ofRun[0]);
    // A job that goes on to append has only made its first load that way.
    if (!hadTable && (!saving || saving !== ofRun.at(-1)))
      return ofRun.length + logs.length > 0 ? [] : notGiven("needs the event log or the driver log");
    const write = saving ?? writes[0];
    const rows = write?.ledger.inserted ?? write?.ledger.kept ?? null;
    const anew = write
      ? ` ${writeName(write)} began it anew${rows === null ? "" : ` with ${count(rows, "row")}`}.`
      : "";
    const deleted = hadTable ? "deleted the whole table" : "deletes any table that is at the path";
    const line: Pointer | undefined = notice && { kind: "line", source: notice.source, line: notice.line };
    return {
      severity: "critical",
      rows: Infinity,
      title: `The job saved with the mode \`Overwrite\`, which ${deleted}.${anew}`,
      detail: `With any operation but \`insert_overwrite_table\`, that mode removes the table's folder with its timeline, so Hudi cannot restore the earlier rows.${hadTable ? "" : " The driver log would show whether a table was there."}`,
      // Proof: save-with-overwrite-mode
      action:
        'Save with `mode("append")`, also for `insert_overwrite`. Load the lost rows again from their source, a backup or the bucket\'s object versions.',
      evidence: [line, write?.instant && instantPointer(write.instant)].filter(present),
    };
  },
});

/** The whole table if the write replaced that. Otherwise the partitions that lost rows, or if none did, all that it replaced. */
function overwrittenPart({ operation, replaced, shrunk, ledger }: KnownWrite): Replaced | null {
  if (!replaced) return null;
  return operation === "insert_overwrite_table" ? { ...replaced, newRows: ledger.inserted ?? 0 } : (shrunk ?? replaced);
}

export const rowsOverwritten = defineRule({
  id: "rows-overwritten",
  about: "an insert overwrite that replaced partitions, or the whole table, with fewer rows",
  symptoms: ["missing-rows"],
  needs: ["timeline"],
  check({ writes }) {
    const overwrites = writes.filter(({ replaced, operation }) => replaced && operation.includes("overwrite"));
    const shrinkage = (write: KnownWrite): number => {
      const part = overwrittenPart(write);
      return part ? Math.max(0, (part.rows ?? 0) - part.newRows) : 0;
    };
    const worst = findWorstWrite(overwrites, shrinkage);
    const part = worst && overwrittenPart(worst.write);
    if (!worst || !part) return [];
    const { write } = worst;
    const { rows, isExact, fileGroups, partitions, newRows } = part;
    const isWholeTable = write.operation === "insert_overwrite_table";
    const held = rows === null ? count(fileGroups, "file group") : `${isExact ? "" : "about "}${count(rows, "row")}`;
    // A table that is refreshed by overwrites has many, and loses nothing by them.
    const isRoutine = overwrites.length > 1 && worst.rows === 0 && rows !== null;
    return {
      severity: isRoutine ? "warning" : "critical",
      ...(isRoutine && { unconfirmed: true }),
      rows: isRoutine ? 0 : (rows ?? Infinity),
      title: `${writeName(write)} overwrote ${isWholeTable ? "the whole table" : partitionNames(partitions)}: it replaced ${held} with ${count(newRows, "row")}.`,
      namedPartitions: firstOfEach(partitions),
      detail: isWholeTable
        ? `This operation replaces every partition, also those that the batch has no row for. In Spark SQL, \`INSERT OVERWRITE\` with no partition clause can run as one.${worst.others}`
        : `This operation replaces all that a partition holds with the batch's rows for it, and not only the rows with the same keys.${worst.others}`,
      // Proof: upsert, save-with-overwrite-mode
      action: `If the old rows are wanted, ${recovery(write, writes)}. To add or change rows, write with \`upsert\`${isWholeTable ? "; to replace only the batch's partitions, with `insert_overwrite` and the save mode `append`" : ""}.`,
      evidence: worst.evidence,
    };
  },
});

const TIME_TO_LIVE = "hoodie.partition.ttl.inline";
const DAYS_TO_LIVE = "hoodie.partition.ttl.strategy.days.retain";

export const partitionsDropped = defineRule({
  id: "partitions-dropped",
  about: "partitions that were dropped, or that expired",
  symptoms: ["missing-rows"],
  needs: ["timeline"],
  check({ writes, job }) {
    const drops = writes.filter(({ replaced, operation }) => replaced && !operation.includes("overwrite"));
    const worst = findWorstWrite(drops, ({ replaced }) => replaced?.rows ?? 0);
    if (!worst?.write.replaced) return [];
    const { rows, isExact, fileGroups, partitions } = worst.write.replaced;
    const held = rows === null ? count(fileGroups, "file group") : `${isExact ? "" : "about "}${count(rows, "row")}`;
    const expiry = hasValue(job, TIME_TO_LIVE, "true") ? findSetting(job.settings, TIME_TO_LIVE) : null;
    const days = stringOf(job.settings, DAYS_TO_LIVE);
    const keepLonger =
      proposeInWords(job, { [DAYS_TO_LIVE]: "higher" }, (setting) => ` Then keep partitions longer, with ${setting}.`) +
      proposeInWords(job, { [TIME_TO_LIVE]: false }, (setting) => ` With ${setting}, none expires.`);
    return {
      severity: "critical",
      rows: rows ?? Infinity,
      title: `Commit ${worst.write.instant} deleted ${partitionNames(partitions)}, with ${held}.`,
      namedPartitions: firstOfEach(partitions),
      detail: expiry
        ? `The writer lets partitions expire${days ? ` after ${days} days` : ""} (${quoteSetting(TIME_TO_LIVE, true)}), and an expiry is committed in this way.${worst.others}`
        : `Its operation is \`delete_partition\`, which comes from \`ALTER TABLE ... DROP PARTITION\`, a job that asks for it, or partitions that are set to expire.${worst.others}`,
      action: `If the rows are wanted, ${recovery(worst.write, writes)}.${expiry ? keepLonger : ""}`,
      evidence: [...worst.evidence, ...(expiry ? [pointerTo(expiry)] : [])],
    };
  },
});

const deletedRows = ({ ledger }: KnownWrite): number => ledger.deleted ?? 0;

export const rowsDeleted = defineRule({
  id: "rows-deleted",
  about: "deletes, delete markers in an upsert, and rows that a global index took out of their partition",
  symptoms: ["missing-rows"],
  needs: ["timeline"],
  async check({ writes, job, recordRules }) {
    const worst = findWorstWrite(writes.filter(deletedRows), deletedRows);
    if (!worst) return [];
    const { write, others, evidence } = worst;
    const { keyFields, partitionFields, deleteMarker } = await recordRules();
    const { deletedIn = [], insertedIn = [], ledger } = write;
    const deleted = `${writeName(write)} deleted ${ledger.countsAreExact ? "" : "up to "}${count(worst.rows, "row")} from ${partitionNames(deletedIn)}`;
    const restore = `If the rows are wanted, ${recovery(write, writes)}.`;
    const found = {
      severity: "critical",
      rows: worst.rows,
      namedPartitions: firstOfEach(deletedIn),
      evidence,
    } as const;
    if (write.operation.startsWith("delete")) {
      return {
        ...found,
        title: `${deleted}.`,
        detail: `It came from a \`DELETE\` statement, or from a job with the operation \`delete\`, which removes every row whose ${named("record key", keyFields)} is in its batch.${others}`,
        action: restore,
      };
    }
    const isGlobal = write.movesRows || hasGlobalIndex([...job.settings, ...(write.settings ?? [])]);
    const mayHaveMoved = (ledger.inserted ?? 0) >= worst.rows && new Set([...deletedIn, ...insertedIn]).size > 1;
    if (mayHaveMoved && isGlobal && !deleteMarker) {
      return {
        ...found,
        title: `${deleted}, because a global index moved their keys to ${partitionNames(insertedIn)}.`,
        namedPartitions: firstOfEach(deletedIn, insertedIn),
        detail: `A global index keeps one row for each ${named("record key", keyFields)} in the whole table, so a key that comes with another ${named("partition value", partitionFields)} loses its old row.${others}`,
        // Proof: leave-record-index
        action: `If a key should have a row in each partition, use an index that is not global, and ${recovery(write, writes)}. If it should have one row, nothing is lost.`,
        // Proof: leave-record-index
        loss: "An index that is not global stores a row twice when its partition value changes.",
        precondition: "No row ever moves to another partition.",
      };
    }
    const otherWays = [
      mayHaveMoved && (isGlobal || job.settings.length === 0) && "a global index that moves a row to another partition",
      write.isMergeInto !== false && "a `MERGE INTO` with a delete clause",
      !deleteMarker && "a payload class that stands for a delete",
    ].filter(present);
    return {
      ...found,
      title: deleteMarker && !write.isMergeInto ? `${deleted}: it had delete markers for them.` : `${deleted}.`,
      detail: deleteMarker
        ? `An upsert deletes the stored row of each incoming row whose ${deleteMarker}.${otherWays.length > 0 ? ` The commit would look the same after ${series(otherWays, 3, "or")}.` : ""}${others}`
        : `The table has no column that marks deletes, so this came from ${series(otherWays, 3, "or")}.${others}`,
      action: `${deleteMarker ? "Check how the job sets the marker. " : ""}${restore}`,
    };
  },
});

export const tableRestored = defineRule({
  id: "writes-undone-by-restore",
  about: "a restore, which removes every write after its savepoint",
  symptoms: ["missing-rows", "not-updated"],
  needs: ["timeline"],
  check({ timeline }) {
    const restore = timeline.undoings.findLast(({ action }) => action === "restore");
    if (!restore) return [];
    const { instant, targets } = restore;
    const writesSince = timeline.writes.filter((write) => write.instant > instant).length;
    return {
      severity: "critical",
      // The undone commits no longer say how many rows they had. After as many new writes, their batches may be back.
      rows: writesSince < targets.length ? Infinity : 0,
      title: `Restore ${instant} took the table back to a savepoint, and undid ${count(targets.length, "later commit")}: ${series(targets, 3)}.`,
      detail:
        "A restore deletes the files and the timeline entries of those commits, so their rows and updates are gone.",
      // Proof: write-batch-again
      action: `Write the batches from ${targets[0]} on again from their source, unless that was done already.`,
      ...WRITING_AGAIN,
      evidence: [instantPointer(instant)],
    };
  },
});

export const writeRolledBack = defineRule({
  id: "writes-rolled-back",
  about: "writes that were rolled back, whose batch may not have been written again",
  symptoms: ["missing-rows", "not-updated"],
  needs: ["timeline"],
  check({ timeline: { undoings, writes } }) {
    const rollbacks = undoings.filter(({ action }) => action === "rollback");
    const last = rollbacks.at(-1);
    const target = last?.targets.at(-1);
    if (!last || !target) return [];
    const next = writes.find(({ instant }) => instant > target);
    const earlier = rollbacks.length > 1 ? ` There were ${count(rollbacks.length - 1, "earlier rollback")}.` : "";
    const after = next
      ? `The next write, ${next.instant}, inserted ${count(next.ledger.inserted ?? 0, "row")}; the timeline does not show whether that was the same batch.`
      : "No write has completed since.";
    return {
      severity: next ? "warning" : "critical",
      ...(next && { unconfirmed: true }),
      rows: 0,
      title: `Write ${target} was rolled back by ${last.instant}, so none of its rows are in the table.`,
      detail: `Hudi rolls back a write that failed, or one that a person asks it to. ${after}${earlier}`,
      // Proof: write-batch-again
      action: `Find the job run that began at ${target}, and write its batch again if no later run did.`,
      ...WRITING_AGAIN,
      evidence: [instantPointer(last.instant)],
    };
  },
});

export const writeNotCommitted = defineRule({
  id: "rows-not-committed",
  about: "a write that began and has not committed, so that no query sees its rows",
  symptoms: ["missing-rows", "not-updated"],
  needs: ["timeline"],
  check({ timeline: { pending, writes } }) {
    const write = pending.at(0);
    if (!write) return [];
    const later = writes.filter(({ instant }) => instant > write.instant).length;
    const rows = write.rows === null ? "its rows" : `its ${count(write.rows, "row")}`;
    return {
      severity: "warning",
      unconfirmed: true,
      rows: write.rows ?? 0,
      title: `The ${write.operation.replaceAll("_", " ")} ${write.instant} has not committed, so no query sees ${rows}.`,
      detail:
        later > 0
          ? `${number(later)} later ${later === 1 ? "write has" : "writes have"} completed, so its job has most likely died.`
          : "Its job still runs, or has failed.",
      // Proof: write-batch-again
      action: "If the job has ended, give its driver log to `hudi-rca diagnose`, and then write the batch again.",
      ...WRITING_AGAIN,
      evidence: [instantPointer(write.instant)],
    };
  },
});
