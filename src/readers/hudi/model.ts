// The types for what a table holds. They are the same for every table version, and an unknown value is `null`.
import type { Bytes, EpochMs, Millis } from "../../core/units.js";
import type { File } from "../../io/entry.js";

export interface TableProperties {
  /** Where they were read from. With `none` the fields are what the names of the table's files show. */
  source: "main" | "backup" | "none";
  /** What is wrong with `hoodie.properties`, as a phrase such as `is missing`. `null` when it is sound, or only listed. */
  fault: string | null;
  /** Storage refused or failed to give `hoodie.properties`. That is no fault of the table, and a warning has the reason. */
  isUnread: boolean;
  /**
   * Whether `hoodie.properties.backup` exists. Hudi leaves it behind when an update of the properties is interrupted.
   */
  hasBackup: boolean;
  /** What shows that the file was either cut short or edited by hand, as a phrase such as `has no checksum`. */
  signOfLoss: string | null;
  /** Every key as stored. Writer settings (cleaner, archival, index, locks) are never among them. */
  values: ReadonlyMap<string, string>;
  name: string | null;
  type: "COPY_ON_WRITE" | "MERGE_ON_READ" | null;
  version: number | null;
  /** 0 and 1 keep the timeline in `.hoodie`, 2 in `.hoodie/timeline`. */
  layout: 0 | 1 | 2;
  recordKeyFields: string[];
  partitionFields: string[];
  orderingFields: string[];
  /** The partitions of the metadata table that are ready. */
  metadataPartitions: string[];
  /** The comment lines at the top, which say when and in which zone the file was written. */
  header: string[];
}

export const ACTIONS = [
  "commit",
  "deltacommit",
  "replacecommit",
  "compaction",
  "logcompaction",
  "clustering",
  "clean",
  "rollback",
  "restore",
  "savepoint",
  "indexing",
  "schemacommit",
] as const;
export type Action = (typeof ACTIONS)[number];

export const STATES = ["requested", "inflight", "completed"] as const;
export type State = (typeof STATES)[number];

/**
 * One action on the timeline, in the latest state that it reached. `time` alone does not identify it, because a
 * savepoint has the time of its commit.
 */
export interface Instant {
  /** The requested time as Hudi writes it: wall-clock digits in the writer's zone. Compare as text. */
  time: string;
  /** The action under which Hudi stores it, in which a finished compaction is a `commit`. */
  action: Action;
  /**
   * The action it was requested as: a finished compaction is still a `compaction`. Layout 1 requests clustering as a
   * `replacecommit`; `Table.operation` tells it from an overwrite.
   */
  requestedAs: Action;
  state: State;
  archived: boolean;
  /** The completion time as Hudi writes it, where it does: layout 2, and archives from 0.14. */
  completionTime: string | null;
  /** `time` on the real clock. `null` for a time that is no date, such as the metadata table's first. */
  start: EpochMs | null;
  /** When it went inflight, if modification times can be trusted. */
  inflightAt: EpochMs | null;
  /** `null` while it is pending, and in layout 1 on a copy that has lost its modification times. */
  end: EpochMs | null;
  /** Its file for each state. Empty for an archived instant. */
  files: Partial<Record<State, File>>;
}

/** How instant times, which carry no zone, map to the real clock. */
export interface Clock {
  basis: "table-property" | "modification-times" | "properties-header" | "assumed";
  /** The zone and how it was found, in words for a report. */
  description: string;
  /** How far the writer's clock is ahead of UTC, at the newest instant. */
  offset: Millis;
  /** Whether the timeline's files still have the modification times that the writer gave them. */
  trustsModified: boolean;
  /** The unit of those times: a second on S3, a minute in most listings. */
  resolution: Millis;
  epochOf(time: string): EpochMs | null;
}

/** What one commit did to one file. */
export interface WriteStat {
  partition: string;
  fileId: string;
  /** Relative to the table's root. */
  path: string | null;
  /** `null` for a new file group. */
  prevCommit: string | null;
  /** For a base file this includes the rows that were copied unchanged. */
  numWrites: number;
  numInserts: number;
  numUpdateWrites: number;
  numDeletes: number;
  totalWriteErrors: number;
  totalWriteBytes: Bytes;
  fileSizeInBytes: Bytes | null;
  /** What a compaction read. */
  totalLogRecords: number;
  totalLogFilesCompacted: number;
  totalCorruptLogBlock: number;
  /** Task time reading logs, writing a new file, and merging or appending. Early 1.0 and 0.x archives lack them. */
  scanMs: Millis | null;
  createMs: Millis | null;
  upsertMs: Millis | null;
}

export interface Commit {
  /** Hudi's word in lower case: `upsert`, `bulk_insert`, `compact`, `cluster`. `null` when it is absent or `UNKNOWN`. */
  operation: string | null;
  stats: WriteStat[];
  /** The file groups that a `replacecommit` retired. */
  replaced: FileGroupId[];
  /** The writer's Avro schema, as JSON text. */
  schema: string | null;
  /** All of `extraMetadata`: the schema, source checkpoints and the like. */
  extra: Readonly<Record<string, string>>;
}

export interface WriteTotals {
  files: number;
  bytes: Bytes;
  /** Includes the rows that were copied unchanged. */
  records: number;
  inserts: number;
  updates: number;
  deletes: number;
  errors: number;
  partitions: number;
}

export interface FileGroupId {
  partition: string;
  fileId: string;
}

/** A data file that a plan or a result names. */
export interface FileRef {
  partition: string;
  name: string;
}

/** A file slice that a service will read. Files are bare names. */
export interface PlannedSlice extends FileGroupId {
  baseFile: string | null;
  logFiles: string[];
}

export interface InstantRef {
  time: string;
  action: string | null;
}

export type ServicePlan =
  | { kind: "compaction"; slices: PlannedSlice[]; logBytes: Bytes | null; ioBytes: Bytes | null }
  | { kind: "clustering"; slices: PlannedSlice[]; groups: number; outputFileGroups: number; strategy: string | null }
  | { kind: "clean"; policy: string | null; earliestRetained: string | null; files: FileRef[]; partitions: string[] }
  | { kind: "rollback"; target: InstantRef | null; files: FileRef[] }
  | { kind: "restore"; targets: InstantRef[]; savepoint: string | null }
  | { kind: "indexing"; partitions: string[] };

export interface Deletions {
  tookMs: Millis | null;
  deleted: FileRef[];
  failed: FileRef[];
}

export type Result =
  | ({ kind: "clean"; policy: string | null; earliestRetained: string | null } & Deletions)
  /** Up to table version 6 a failed write's logs stay, `cancelled` by the logs that the rollback has `appended`. */
  | ({ kind: "rollback" | "restore"; targets: InstantRef[]; appended: FileRef[]; cancelled: FileRef[] } & Deletions)
  | { kind: "savepoint"; by: string | null; at: EpochMs | null; comment: string | null; files: FileRef[] }
  | { kind: "indexing"; partitions: string[] };

/** The markers that one write has left in `.hoodie/.temp`. */
export interface Markers {
  time: string;
  mechanism: "direct" | "timeline-server";
  /** The data files that the write began, relative to the table's root. `null` when the input lacks the content. */
  files: { path: string; type: string }[] | null;
  modified: EpochMs | null;
}

/**
 * A writer's heartbeat file. Writers keep one only under lazy cleaning of failed writes, so a missing heartbeat does
 * not prove that the writer is dead.
 */
export interface Heartbeat {
  time: string;
  /** The file's modification time: see `Clock.trustsModified`. */
  lastBeat: EpochMs | null;
}

/** One version of the schema under schema-on-read. */
export interface SchemaVersion {
  /** The instant that brought it. */
  time: string;
  /** Hudi's internal schema, with column ids. */
  schema: Record<string, unknown>;
}

/** A schema that a commit was written with. */
export interface CommitSchema {
  /** `null` for the schema that the table was created with. */
  time: string | null;
  /** Avro, as JSON text. */
  schema: string;
}

export interface DataFileName {
  kind: "base" | "log" | "cdc";
  fileId: string;
  /** For a log: its slice's base instant up to table version 6, and the commit that wrote it from version 8. */
  time: string;
  /** `<task partition>-<stage>-<task attempt>`. Very old logs have none. */
  token: string | null;
  /** The number of a log within its slice; 0 for a base file. */
  version: number;
}

export interface DataFile extends DataFileName {
  file: File;
}

/** A folder of data files, as storage lists it. */
export interface Partition {
  /** Empty at the root of an unpartitioned table. */
  path: string;
  /** Whether it has a `.hoodie_partition_metadata` file. Without one, Hudi's own listing skips the folder. */
  marked: boolean;
  files: DataFile[];
}

export interface FileSlice {
  time: string;
  base: DataFile | null;
  /** Oldest first. */
  logs: DataFile[];
}

export interface FileGroup extends FileGroupId {
  /** Everything on storage with this id, committed or not. */
  files: DataFile[];
  /** The committed slices, newest first. */
  slices: FileSlice[];
  /** What a snapshot query reads: under a pending compaction, two slices merged. `null` if replaced or never committed. */
  latest: FileSlice | null;
  /** The completed `replacecommit` that retired it. */
  replacedBy: string | null;
  /** The time of the pending compaction that lists it. */
  pendingCompaction: string | null;
}
