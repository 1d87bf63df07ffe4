import type { Table } from "../readers/hudi/table.js";
import type { SparkRun } from "../readers/spark/model.js";
import type { DriverLog } from "../readers/text/driver/model.js";
import type { Config, ProcessLog, TextEvidence } from "../readers/text/model.js";

export type EvidenceKind =
  | ProcessLog["kind"]
  | Config["kind"]
  | "schema"
  | "health-report"
  | "layout-report"
  | "thread-dump"
  | "query-result"
  | "event-log"
  | "table";

/** One file or table, and what was made of it. */
export interface Input {
  source: string;
  /** Empty when it was not recognised. */
  kinds: EvidenceKind[];
  /** In words: `a driver log of 6,410 lines with 3 distinct exceptions`. */
  readAs: string;
}

/**
 * Gives the steps that a driver went through. They were usually collected while its log was read; if not, this reads
 * the log again.
 */
export type DriverLogSource = () => Promise<DriverLog | null>;

/** Everything that the inputs gave, each list in the order of the inputs. */
export interface Evidence extends TextEvidence {
  inputs: Input[];
  /** How the driver spent its time, for each of `logs` that has timestamps and is not an executor's. */
  driverLogs: DriverLogSource[];
  /** The pasted output of a query that a diagnosis of wrong rows printed. */
  queryResults: { source: string; text: string }[];
  runs: { source: string; run: SparkRun }[];
  tables: { source: string; table: Table }[];
  /** What could not be read, and inputs that seem to belong to different tables or runs. */
  warnings: string[];
}
