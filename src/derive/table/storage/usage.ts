// What the bytes of a table are for: the rows that queries read today, or something that could be given back.

import { present, sum } from "../../../core/collections.js";
import { type Bytes, MIB } from "../../../core/units.js";
import type { DataFile, FileGroup } from "../../../readers/hudi/table.js";
import { bucketNumber } from "../../keys/writes.js";

/** Hudi's layout analyzer draws the line here: two such files still fit in one of the default size. */
export const SMALL_FILE: Bytes = 50 * MIB;
/** The default of `hoodie.parquet.max.file.size`. */
export const DEFAULT_FILE_SIZE: Bytes = 120 * MIB;

/** Sums over some partitions. "Live" files are those of the latest slice of each file group, which a snapshot query reads. */
export interface StorageUse {
  fileGroups: number;
  /** Those whose id starts with a bucket's number, as every id does under a simple bucket index. */
  bucketGroups: number;
  liveBytes: Bytes;
  /** Live log files, which every snapshot query merges. Their bytes are part of `liveBytes`. */
  logFiles: number;
  logBytes: Bytes;
  groupsWithLogs: number;
  /** File groups whose live files add up to less than `SMALL_FILE`. */
  smallGroups: number;
  smallBytes: Bytes;
  /** How many fewer file groups there would be if the small ones of each partition were merged. */
  surplusGroups: number;
  /** Older file versions and replaced file groups that no savepoint protects. */
  oldBytes: Bytes;
  /** The part of `oldBytes` that the cleaner's retention no longer needs. */
  overdueBytes: Bytes;
  savepointBytes: Bytes;
  /** Files of writes that never completed. */
  uncommittedBytes: Bytes;
}

export const NO_USE: StorageUse = {
  fileGroups: 0,
  bucketGroups: 0,
  liveBytes: 0,
  logFiles: 0,
  logBytes: 0,
  groupsWithLogs: 0,
  smallGroups: 0,
  smallBytes: 0,
  surplusGroups: 0,
  oldBytes: 0,
  overdueBytes: 0,
  savepointBytes: 0,
  uncommittedBytes: 0,
};

/** What decides whether the cleaner may delete an old file version. */
export interface RetentionBounds {
  savepoints: string[];
  /** A version is overdue if a write before this time superseded it. */
  retainedFrom: string;
  /** A version is also overdue if its file group has this many newer ones. */
  versions: number;
}

const totalBytes = (files: DataFile[]): Bytes => sum(files, ({ file }) => file.size ?? 0);

/** Measures the file groups of one partition. */
export function measureUse(groups: FileGroup[], keeping: RetentionBounds): StorageUse {
  const use = { ...NO_USE };
  for (const group of groups) {
    const { latest } = group;
    const live = latest ? [latest.base, ...latest.logs].filter(present) : [];
    const liveBytes = totalBytes(live);
    const committedBytes = liveBytes + addOldVersions(use, group, new Set(live), keeping);
    use.uncommittedBytes += totalBytes(group.files.filter(({ kind }) => kind !== "cdc")) - committedBytes;
    if (!latest) continue;
    use.fileGroups++;
    if (bucketNumber(group) !== null) use.bucketGroups++;
    use.liveBytes += liveBytes;
    use.logFiles += latest.logs.length;
    use.logBytes += totalBytes(latest.logs);
    if (latest.logs.length > 0) use.groupsWithLogs++;
    if (liveBytes >= SMALL_FILE) continue;
    use.smallGroups++;
    use.smallBytes += liveBytes;
  }
  use.surplusGroups = Math.max(0, use.smallGroups - Math.max(1, Math.ceil(use.smallBytes / DEFAULT_FILE_SIZE)));
  return use;
}

/**
 * Adds each committed file version that is no longer live to the right total: kept by a savepoint, merely old, or
 * overdue for cleaning. Returns the bytes of them all.
 */
function addOldVersions(use: StorageUse, group: FileGroup, live: Set<DataFile>, keeping: RetentionBounds): Bytes {
  return sum([...group.slices.entries()], ([newerVersions, { time, base, logs }]) => {
    const superseded = group.slices[newerVersions - 1]?.time ?? group.replacedBy;
    if (superseded === null) return 0;
    const bytes = totalBytes([base, ...logs].filter(present).filter((file) => !live.has(file)));
    if (keeping.savepoints.some((savepoint) => time <= savepoint && savepoint < superseded)) {
      use.savepointBytes += bytes;
      return bytes;
    }
    use.oldBytes += bytes;
    if (superseded < keeping.retainedFrom || newerVersions >= keeping.versions) use.overdueBytes += bytes;
    return bytes;
  });
}

/** Adds up the use of partitions. A `weight` is the number of partitions that one of a sample stands for. */
export function totalUse(parts: { use: StorageUse; weight: number }[]): StorageUse {
  const fields = Object.keys(NO_USE) as (keyof StorageUse)[];
  const totals = fields.map((field) => [field, Math.round(sum(parts, ({ use, weight }) => use[field] * weight))]);
  return Object.fromEntries(totals);
}

export const bytesNotLive = (use: StorageUse): Bytes => use.oldBytes + use.savepointBytes + use.uncommittedBytes;
