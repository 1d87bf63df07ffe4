import type { Finding, RuleStatus } from "../../core/finding.js";
import type { Phase } from "../../core/phase.js";
import type { Report } from "../../core/report.js";
import type { Bytes, EpochMs, Interval, Millis } from "../../core/units.js";
import type { TableReads } from "../../derive/scans/model.js";

export interface Pair<T> {
  before: T;
  after: T;
}

/** What changed between two runs, and what accounts for the difference in time. */
export interface CompareReport extends Report<"compare">, Pair<ComparedRun> {
  difference: Difference;
  /** Together they cover both runs, so their differences add up to the whole. The largest difference is first. */
  groups: OperationGroup[];
  /** What the queries of each run read, by table. */
  reads: ComparedReads[];
  /** Versions and the size of the cluster. */
  environment: Changed[];
  /** A value is `null` where that run's log does not show the key. */
  settings: Changed[];
  /** Settings that neither log shows, and whose default differs between the two Hudi releases. */
  defaults: Changed[];
  /** The advice on the later run that the earlier one did not get. */
  findings: Finding[];
  /** The ids of the advice that only the earlier run got. */
  resolved: string[];
  /** The status of each advice rule on the later run. */
  checked: RuleStatus[];
}

/** A side is `null` where that run did not scan the table. */
export interface ComparedReads extends Pair<TableReads | null> {
  table: string | null;
}

export interface Changed extends Pair<string | null> {
  key: string;
}

export interface ComparedRun extends Interval {
  source: string;
  name: string | null;
  /** Whether its log has an end. */
  finished: boolean;
  failed: boolean;
  /** The outermost ones, by start. */
  operations: ComparedOperation[];
  /** When each phase ran, by start. Stages of one phase and operation that follow each other are one span. */
  spans: (Interval & { phase: Phase; operation: number | null })[];
}

export interface ComparedOperation extends Interval {
  /** The operation's number in the report of `phases`. */
  id: number;
  table: string | null;
  type: string;
  lane: number;
  /** The `id` of its match in the other run: the Nth operation of a group is matched with the Nth. */
  match: number | null;
}

/** The later run's time minus the earlier run's. The three parts add up to `totalMs`. */
export interface Difference {
  totalMs: Millis;
  /** As much as the change in volume would explain, if time grew in step with it. */
  dataMs: Millis;
  /** As much of the rest as the change in the number of task slots would explain. */
  clusterMs: Millis;
  /** The remainder: the same work took longer, or there is work of a new kind. */
  workMs: Millis;
}

/** The operations of one type on one table in each run, or with `table` and `type` null, the time outside operations. */
export interface OperationGroup extends Pair<GroupSide> {
  difference: Difference;
  /** In the order of a write, then the driver. */
  parts: ComparedPart[];
}

export interface GroupSide {
  table: string | null;
  type: string | null;
  operations: number;
  /** The records that the writes were given. */
  records: number | null;
  /** The index that the stages show at work. */
  index: string | null;
  wallMs: Millis;
}

export interface ComparedPart extends Pair<PartSide> {
  /** `driver` is the time in which no task ran. */
  part: Phase | "driver";
  /** What the part's time is taken to grow with. `null` when the logs show no such thing. */
  volume: (Pair<number> & { of: Measure }) | null;
  difference: Difference;
  /** Those of the report's `settings` and `defaults` that act on this part. They are leads, not a proven cause. */
  changes: Changed[];
}

export type Measure = "operations" | "records" | "input bytes" | "keys" | "records written";

export interface PartSide {
  wallMs: Millis;
  taskTimeMs: Millis;
  tasks: number;
  gcMs: Millis;
  spilledBytes: Bytes;
}

/** How a table's commits changed over time. Services are left out. */
export interface TrendReport extends Report<"trend"> {
  source: string;
  table: string | null;
  /** Oldest first. */
  commits: TrendCommit[];
  /** The commits, divided into stretches of equal number. Each stretch is named by its first commit. */
  periods: (Typical & Pick<TrendCommit, "instant" | "start">)[];
  /** The turns in the commits' time or, if the time has none, in their volume. Oldest first. */
  turns: Turn[];
}

export interface TrendCommit extends Volume {
  instant: string;
  start: EpochMs | null;
  operation: string | null;
  /** From requested to completed. `null` on a copy that has lost its modification times. */
  durationMs: Millis | null;
}

export interface Volume {
  /** Inserted, updated and deleted. */
  records: number;
  /** All records in the files that were written, including those that were copied unchanged. */
  recordsWritten: number;
  bytes: Bytes;
  files: number;
}

/** The median commit of a stretch. */
export interface Typical extends Volume {
  commits: number;
  durationMs: Millis | null;
  /** The most common operation among the commits. */
  operation: string | null;
}

/** Where the commits' time, or else their volume, moved to another level. */
export interface Turn extends Pair<Typical> {
  of: "duration" | "records";
  /** The first commit at the new level. For a drift, that is about its middle. */
  instant: string;
  start: EpochMs | null;
  shape: "step" | "drift";
  /** Whether the schema changed within one commit of the turn. */
  schemaChanged: boolean;
}
