// The scans of Hudi tables in a run. `Scan` and `TableReads` are plain JSON, and go into reports as they are.
import type { Setting } from "../../core/setting.js";
import type { Bytes, Interval, Millis } from "../../core/units.js";
import type { IndexDefinition } from "../../readers/hudi/index-definitions.js";
import type { TableProperties } from "../../readers/hudi/model.js";
import type { PhasedStage } from "../run/model.js";
import type { Predicate } from "./predicates.js";

export type QueryKind = "snapshot" | "read-optimized" | "incremental" | "time-travel";

/** A figure is `null` where the evidence does not show it. */
export interface ScanAmounts {
  partitions: number | null;
  /** File slices: a base file and its log files count as one. */
  files: number | null;
  logFiles: number | null;
  /** The whole size of those files, of which a query reads only the columns that it needs. */
  bytes: Bytes | null;
  rows: number | null;
}

/** One scan of a Hudi table. Its interval is that of its query, planning included. */
export interface Scan extends Interval {
  sqlExecutionId: number;
  table: string | null;
  path: string | null;
  /** Only a Merge-on-Read query before Hudi 1.0 shows that it is a time travel. Any other counts as a `snapshot`. */
  kind: QueryKind;
  /** The conditions on its rows and partitions, as Spark prints them. */
  filters: string[];
  /** The columns that those conditions test. */
  columns: string[];
  /** The time to list and plan: from the start of the query until its first scan could start. */
  planMs: Millis;
  /** The share of the run's wall time that went to the stages which read it, with the rest of their work. */
  readMs: Millis;
  stageIds: number[];
  read: ScanAmounts;
  /** The rows that passed its filters. */
  keptRows: number | null;
  /** What the table held when the query ran, or `null` without the table. Its rows are estimated from its commits. */
  inTable: ScanAmounts | null;
}

/** What all the scans of one table have in common. */
export interface TableReads {
  table: string | null;
  scans: number;
  planMs: Millis;
  readMs: Millis;
  /** Totals over the scans. A figure that one of them lacks is `null`. */
  read: ScanAmounts;
  keptRows: number | null;
  /** Every column that their filters test. */
  columns: string[];
  /** The columns that queries filter by, apart from those of the partitions. */
  filtered: ColumnUse[];
  /** The indexes in its metadata table that can serve a query. `null` without the table. */
  indexes: IndexUse[] | null;
  /** The column by which sorting would save the most time. `null` when no scan would gain. */
  sortBy: { column: string; gainMs: Millis } | null;
}

export interface ColumnUse {
  column: string;
  scans: number;
  /** `null` where the evidence does not show it. */
  hasStatistics: boolean | null;
  /** The scans for which Hudi looked at this column's statistics. */
  consultedBy: number;
  /** The scans that filtered by it, and skipped at least a quarter of their files. `null` without the table. */
  skippedIn: number | null;
}

export interface IndexUse {
  /** Hudi's name for its partition of the metadata table, such as `column_stats` or `record_index`. */
  index: string;
  /** The scans that show signs of it. `null` for an index that leaves no sign in a log. */
  usedBy: number | null;
}

/** The files that a query reads of one file group. */
export interface ScannedSlice {
  baseBytes: Bytes;
  logBytes: Bytes;
  logFiles: number;
}

export interface LivePartition {
  /** By partition field. Empty where the folders do not match the fields. */
  values: Map<string, string>;
  slices: ScannedSlice[];
}

/** A table as it stood when a query ran. */
export interface ScannedTable {
  location: string;
  properties: TableProperties;
  partitions: LivePartition[];
  /** By its recent commits. `null` when they wrote no base file. */
  rowsPerByte: number | null;
  indexes: IndexDefinition[];
}

/** A filter on a time, in a query that has none on the dates by which the table is partitioned. */
export interface MissedPartitionFilter {
  column: string;
  partitionColumns: string[];
  /** The filter to add, and the files that it leaves. `null` where the values are not known. */
  proposal: { sql: string; files: number; partitions: number } | null;
}

/** A scan with all that rules need to judge it. */
export interface AnalysedScan {
  scan: Scan;
  /** Without the tests for null, which Spark adds by itself. */
  predicates: Predicate[];
  /** The predicates that Spark tested on partition values. */
  partitionFilters: Predicate[];
  /** `null` where neither the plan nor a table shows them. */
  partitionColumns: string[] | null;
  /** Whether Spark read it in batches of columns, as it cannot where logs are merged. */
  isBatched: boolean;
  table: ScannedTable | null;
  /** The partitions that its filters let through. `null` without the table, or when that cannot be worked out. */
  selected: LivePartition[] | null;
  missedFilter: MissedPartitionFilter | null;
  /** The columns whose statistics Hudi looked at for its query, those for which it found none, and how many files had any. */
  consulted: { columns: string[]; empty: string[]; files: number | null };
  /** The settings of the application, the session and the reader, as far as the log shows them. */
  settings: Setting[];
  stages: PhasedStage[];
  /** The stages in which its query listed storage. Of a query's scans, only the one with the most files has them. */
  listingStages: PhasedStage[];
}
