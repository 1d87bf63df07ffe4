// The summary of a table's recent history that the advice rules look at.
import { median } from "../../core/collections.js";
import type { Bytes, Millis } from "../../core/units.js";
import type { Instant, TableProperties, WriteTotals } from "../../readers/hudi/model.js";

export interface TableHistory {
  location: string;
  properties: TableProperties;
  instants: readonly Instant[];
  /** The newest completed commits, services included, oldest first. */
  commits: CommitDigest[];
  /** The newest base file of each live file group that those commits wrote. */
  baseFiles: BaseFile[];
  /**
   * The number of partitions. It is exact if there is a metadata table, and otherwise counts those that the commits
   * touched.
   */
  partitions: number;
  /** How far back the newest clean left the table readable. */
  retainedMs: Millis | null;
  /** The size of each file group of the record index. */
  recordIndex: Bytes[];
  /** The newest compaction plan. */
  compaction: { time: string; slices: number; ioBytes: Bytes | null } | null;
  columns: string[];
  /** The time of the first schema version that was stored under schema-on-read. */
  schemaHistoryStart: string | null;
}

export interface CommitDigest extends WriteTotals {
  time: string;
  operation: string | null;
  /** Whether it brought new data, as a service does not. */
  ingests: boolean;
  logFiles: number;
  /**
   * Each partition with its number of inserted records, joined into one string so that two commits are easy to compare.
   */
  spread: string;
}

export interface BaseFile {
  partition: string;
  time: string;
  bytes: Bytes;
  records: number;
}

export const ingests = ({ requestedAs }: Instant, operation: string | null): boolean =>
  !/compact|cluster/.test(`${requestedAs} ${operation}`);

export const commitsWithNewData = ({ commits }: TableHistory): CommitDigest[] =>
  commits.filter((commit) => commit.ingests);

export const tableName = ({ properties, location }: TableHistory): string => properties.name ?? location;

export const recordsPerFile = (table: TableHistory | null): number | null =>
  median(table?.baseFiles.map(({ records }) => records) ?? []);
