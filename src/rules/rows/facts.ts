// What the rules about missing rows and lost updates look at, and the words that they share.

import type { Stakes } from "../../catalog/hazards.js";
import type { Symptom } from "../../catalog/patterns.js";
import { maxBy, sum } from "../../core/collections.js";
import type { Pointer } from "../../core/finding.js";
import { count } from "../../core/format.js";
import type { KeyAnalysis } from "../../derive/keys/duplicates.js";
import type { BatchCounts } from "../../derive/ledger/batch-result.js";
import type { Contests } from "../../derive/ledger/contests.js";
import type { LedgerEntry, RunWrite } from "../../derive/ledger/model.js";
import type { RecordRules } from "../../derive/ledger/record-rules.js";
import type { TableWrite, TableWrites } from "../../derive/ledger/table-writes.js";
import type { CommitDigest } from "../../derive/table/history.js";
import type { Ordering } from "../../readers/hudi/rows/values.js";
import type { ProcessLog } from "../../readers/text/model.js";
import { capitalised } from "../duplicates/cause.js";
import type { TargetJob } from "../remedies/job.js";
import { type Observation, rulesOver } from "../rule.js";

// Proof: write-batch-again, insert
export const WRITING_AGAIN: Stakes = {
  loss: "An old batch brings back rows that were deleted since. It overwrites newer rows where the last write wins, and an insert stores its keys twice.",
  precondition:
    "It is written as an upsert, and any later batch with the same keys is then written again too, in order.",
};

// Proof: write-batch-again
export const RAISING_ORDERING: Stakes = {
  loss: "The batch overwrites stored rows even where they are newer, and a later update with a lower value is ignored.",
  precondition: "No later batch has changed those keys, and the job gives all future batches values on the same scale.",
};

export const ROW_SYMPTOMS = ["duplicates", "missing-rows", "not-updated"] as const satisfies Symptom[];
export type RowSymptom = (typeof ROW_SYMPTOMS)[number];

export const isRowSymptom = (symptom: Symptom | null | undefined): symptom is RowSymptom =>
  ROW_SYMPTOMS.some((one) => one === symptom);

/** A write, with whatever the event log and the timeline each add to its ledger. */
export type KnownWrite = LedgerEntry & Partial<Omit<RunWrite & TableWrite, keyof LedgerEntry>>;

/**
 * The facts for the rules about rows. The first four fields are always there, and are all that `LEDGER_RULES` need. The
 * rest are gathered only when a symptom is given.
 */
export interface RowFacts {
  /** With a symptom, any lost row is worth a finding. Without one, only a large share is. */
  symptom: RowSymptom | null;
  /** The writes to one table, oldest first. */
  writes: KnownWrite[];
  /**
   * Reads the table's key and merge rules. It is a function so that they are read only when a rule has a finding to
   * word.
   */
  recordRules(): Promise<RecordRules>;
  job: TargetJob;
  timeline?: TableWrites | null;
  logs?: ProcessLog[];
  keys?: KeyAnalysis | null;
  /** From the data files. */
  contests?: (Contests & { print(ordering: Ordering): string | null }) | null;
  /** Set when the evidence shows a query that reads only base files. */
  readOptimizedQuery?: Pointer | null;
  /** For duplicates, when the keys could not be counted: the newest commits that brought rows. */
  commitsWithoutKeys?: CommitDigest[] | null;
  /** From the pasted result of the query that compares a batch with the table. */
  batch?: BatchCounts | null;
}

/** Stored values stay out of a finding's sentences, so that redaction can hide each of them whole. */
export interface OrderingExample {
  /** These two are `null` where the update that lost is stored nowhere. */
  recordKey: string | null;
  incomingValue: string | null;
  /** The ordering value that the table had. */
  storedValue: string | null;
}

export interface RowFinding extends Observation {
  example?: OrderingExample;
  /** The rows at stake, by which findings are ranked. */
  rows: number;
}

export const defineRule = rulesOver<RowFacts, RowFinding>();

/** Such as `Bulk insert 20270102115438457`. */
export function writeName({ operation, instant, table }: KnownWrite): string {
  const name = operation.replace(/_prepped$/, "").replaceAll("_", " ");
  return instant ? capitalised(`${name} ${instant}`) : `The ${name}${table ? ` on ${table}` : ""}`;
}

export const instantPointer = (time: string): Pointer => ({ kind: "instant", time });

const MOST_CITED = 5;

/** Of the writes that lost rows in one way, the one that lost most. */
export interface Worst<Write> {
  write: Write;
  rows: number;
  /** A sentence on the other writes, with a space before it. Empty when there are none. */
  others: string;
  evidence: Pointer[];
}

export function findWorstWrite<Write extends Pick<LedgerEntry, "instant">>(
  writes: Write[],
  rowsLost: (write: Write) => number,
): Worst<Write> | null {
  const write = maxBy(writes.toReversed(), rowsLost);
  if (!write) return null;
  const rest = writes.filter((other) => other !== write);
  const rowsOfRest = sum(rest, rowsLost);
  const first = writes[0]?.instant ? ` It began with ${writes[0].instant}.` : "";
  const total = rowsOfRest > 0 ? ` to ${count(rowsOfRest, "row")}` : "";
  return {
    write,
    rows: rowsLost(write),
    others: rest.length > 0 ? ` ${count(rest.length, "other write")} did the same${total}.${first}` : "",
    evidence: [write, ...rest.slice(-MOST_CITED)].flatMap(({ instant }) => (instant ? instantPointer(instant) : [])),
  };
}

/** Such as "record key `order_id`", or "record key" alone. */
export const named = (what: string, fields: string[]): string =>
  [what, fields.map((field) => `\`${field}\``).join(", ")].join(" ").trim();
