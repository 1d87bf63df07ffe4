// The files that the newest commits wrote, and which of them readers still need.
import { groupBy } from "../../../core/collections.js";
import { nameOf } from "../../../core/json.js";
import type { Bytes } from "../../../core/units.js";
import {
  type Commit,
  type FileGroupId,
  fileKindOf,
  groupKey,
  type Instant,
  type Table,
} from "../../../readers/hudi/table.js";

export interface WrittenFile extends FileGroupId {
  name: string;
  isBase: boolean;
  size: Bytes | null;
  commit: string;
  /** Part of its group's latest slice, so no clean may have removed it. */
  current: boolean;
}

export interface CommittedFiles {
  /** Partitions are in the order of their latest write, newest first. */
  byPartition: Map<string, WrittenFile[]>;
  /** The commits that were read. */
  times: Set<string>;
}

export async function readWritten(table: Table, writes: readonly Instant[]): Promise<CommittedFiles> {
  const digests = await table.map(writes.toReversed(), async (write) => {
    const commit = write.files.completed?.size === 0 ? null : await table.commit(write);
    return commit && { time: write.time, files: filesOf(commit, write.time), replaced: commit.replaced };
  });
  const superseded = new Set<string>();
  const times = new Set<string>();
  const files: WrittenFile[] = [];
  for (const digest of digests) {
    // What an unreadable commit superseded is unknown, so nothing older can be called current.
    if (!digest) break;
    times.add(digest.time);
    for (const file of digest.files) {
      file.current = !superseded.has(groupKey(file));
      files.push(file);
    }
    for (const group of [...digest.files.filter(({ isBase }) => isBase), ...digest.replaced])
      superseded.add(groupKey(group));
  }
  return { byPartition: groupBy(files, ({ partition }) => partition), times };
}

function filesOf({ stats }: Commit, commit: string): WrittenFile[] {
  return stats.flatMap((stat) => {
    const { partition, fileId, path, fileSizeInBytes: size } = stat;
    const kind = fileKindOf(stat);
    if (!path || !kind) return [];
    return [{ partition, fileId, name: nameOf(path), isBase: kind === "base", size, commit, current: false }];
  });
}
