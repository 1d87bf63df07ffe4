import type { KeyCounts } from "../../../derive/keys/duplicates.js";
import type { KeyCoverage } from "../../../derive/keys/snapshot.js";
import type { LedgerEntry } from "../../../derive/ledger/model.js";
import type { OrderingExample } from "../../../rules/rows/facts.js";
import type { Repair } from "../../table/duplicates/repair.js";

/** What the diagnosis of duplicates, missing rows or lost updates rests on. The answer itself is the diagnosis's `lead`. */
export interface RowsReport {
  /** `sound` means that no cause was found in what `notes` says was examined. */
  verdict: "cause" | "possible-cause" | "by-design" | "sound" | "unknown";
  /** For a cause that lies in ordering values, one case of it. */
  example: OrderingExample | null;
  /** What was read, and what was not. */
  notes: string[];
  /** The writes that were examined, oldest first. */
  ledgers: LedgerEntry[];
  /** Of the data files that were read, or from the result of the query. */
  counted: KeyCounts | null;
  coverage: KeyCoverage | null;
  /** Where the cause is not settled: a query that only reads, whose output `diagnose` takes as an input. */
  sql: string | null;
  /** For duplicates: Spark SQL that writes a corrected copy. */
  repair: Repair | null;
}
