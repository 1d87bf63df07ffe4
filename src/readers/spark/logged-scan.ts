// What an event log says about a scan of a Hudi table.
import type { Bytes, Millis } from "../../core/units.js";

/** The texts of a scan in a plan, as Spark prints them. */
export interface ScanNode {
  /** Such as `Scan parquet spark_catalog.default.trips`. A scan of one of Hudi's relations has the reader's options here. */
  name: string;
  /** The scan in one line, with its columns. Spark cuts the long parts short. */
  summary: string;
  /** A scan of files has `Location`, `PartitionFilters`, `DataFilters` and more. A scan of a relation has nothing. */
  metadata: Readonly<Record<string, string>>;
  /** The condition of the filter that takes the scan's rows. */
  condition: string | null;
}

/** A scan that ran. A figure is `null` where Spark did not log it. */
export interface LoggedScan extends ScanNode {
  sqlExecutionId: number;
  files: number | null;
  bytes: Bytes | null;
  partitions: number | null;
  /** The time that Spark waited for the list of files. */
  listingMs: Millis | null;
  rows: number | null;
  /** The rows that passed the filter, or all of them where there is none. `null` too under a LIMIT. */
  keptRows: number | null;
  /** The stages that got rows from it. */
  stageIds: number[];
}
