// The types of a write's ledger, which says how many rows the write was given and what became of them.

import type { Setting } from "../../core/setting.js";

/** What became of the rows of one write. A figure that the evidence lacks is `null`. */
export interface Ledger extends Intake, CommitCounts {}

/** What the event log shows: the rows on their way from the job's query to the tasks that write files. */
export interface Intake {
  /** Rows that Spark scanned for the job's query, before its filters, joins and aggregates. */
  scanned: number | null;
  /** Rows that the query handed to Hudi. Spark counts them only where the query neither adds nor removes a row. */
  read: number | null;
  /** Rows that Hudi dropped before it wrote. */
  dropped: number | null;
  /** `false` when more may have been dropped than the event log shows. */
  droppedIsExact: boolean;
  /**
   * Why Hudi drops rows in this kind of write: the key is repeated in the batch, the table has the key and the insert is set to
   * drop such rows, or the table lacks the key that was to be deleted.
   */
  dropReason: "repeated-key" | "stored-key" | "unknown-key" | null;
  /** Rows that went on to be written. */
  kept: number | null;
}

/** What the table shows: the plan in the write's inflight record, and the result in its completed record. */
export interface CommitCounts {
  /** Rows whose key the index did not find. */
  taggedInserts: number | null;
  /** Rows that the index sent to a stored file group. Deletes are among them, and so is every row for a bucket that exists. */
  taggedUpdates: number | null;
  inserted: number | null;
  /** Updates that took the place of a row in a base file. */
  applied: number | null;
  /** Updates that were appended to log files. Whether they win is decided when the logs are merged. */
  logged: number | null;
  /** Updates that were sent to a base file and changed nothing in it. `null` when all went to log files. */
  ignored: number | null;
  deleted: number | null;
  /**
   * `false` when a file got both inserts and deletes. Hudi can count the delete of a key that it never had as both, so `inserted`
   * and `deleted` may be too high, and `ignored` too low.
   */
  countsAreExact: boolean;
  /** Rows that could not be written. */
  failed: number | null;
}

/** A write with its ledger. */
export interface LedgerEntry {
  /** `null` for a write of an event log that is tied to no commit. */
  instant: string | null;
  /** Hudi's word: `upsert`, `bulk_insert`, `delete`, ... */
  operation: string;
  ledger: Ledger;
}

/** A write of a Spark run, with what else the event log says about its rows. */
export interface RunWrite extends LedgerEntry {
  operationId: number;
  table: string | null;
  settings: Setting[];
  /** Whether a DataFrame was saved with the mode `Overwrite`. */
  savesWithOverwrite: boolean;
  isMergeInto: boolean;
  /** Whether its stages show a global index moving rows between partitions. */
  movesRows: boolean;
}

export const NO_INTAKE: Intake = {
  scanned: null,
  read: null,
  dropped: null,
  droppedIsExact: false,
  dropReason: null,
  kept: null,
};

export const NO_COMMIT_COUNTS: CommitCounts = {
  taggedInserts: null,
  taggedUpdates: null,
  inserted: null,
  applied: null,
  logged: null,
  ignored: null,
  deleted: null,
  countsAreExact: true,
  failed: null,
};
