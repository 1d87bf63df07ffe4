// Which data files readers still need, worked out from the commits alone, without listing storage.
import { groupBy } from "../../core/collections.js";
import { lastPathPart } from "../../core/json.js";
import type { Bytes } from "../../core/units.js";
import { ListedFile } from "../../io/listing.js";
import { partitionOf } from "../../readers/hudi/data-files.js";
import {
  type Commit,
  type FileGroupId,
  fileKindOf,
  groupKey,
  isCompletedWrite,
  type Partition,
  type Table,
} from "../../readers/hudi/table.js";

export interface WrittenFile extends FileGroupId {
  name: string;
  isBase: boolean;
  /** The size that the commit records for the file. */
  size: Bytes | null;
  /** That size, or else the bytes that the commit wrote to the file. */
  bytes: Bytes;
  records: number;
  /** The time of the commit that wrote it. */
  commit: string;
}

type Group = { base?: WrittenFile; logs: Map<string, WrittenFile> };

/** Keeps each file group's newest base file and its logs. The commits can be added in any order. */
export class LiveFiles {
  readonly #groups = new Map<string, Group>();
  /** The time at which each replaced group was replaced. */
  readonly #replaced = new Map<string, string>();

  /** Returns the files that the commit wrote. */
  add(time: string, { stats, replaced }: Commit): WrittenFile[] {
    for (const group of replaced) this.#replaced.set(groupKey(group), time);
    return stats.flatMap((stat) => {
      const { partition, fileId, path, fileSizeInBytes: size, totalWriteBytes, numWrites: records } = stat;
      const kind = fileKindOf(stat);
      if (!path || !kind) return [];
      const [name, isBase] = [lastPathPart(path), kind === "base"];
      const file = { partition, fileId, name, isBase, size, bytes: size || totalWriteBytes, records, commit: time };
      const group: Group = this.#groups.get(groupKey(file)) ?? { logs: new Map() };
      this.#groups.set(groupKey(file), group);
      if (!isBase) group.logs.set(name, file);
      else if (time > (group.base?.commit ?? "")) group.base = file;
      return file;
    });
  }

  /** Whether a file is part of its group's latest slice, so that no clean may have removed it. */
  isLive(file: WrittenFile): boolean {
    const key = groupKey(file);
    return [this.#groups.get(key)?.base?.commit, this.#replaced.get(key)].every((time = "") => time <= file.commit);
  }

  /** The newest base file and all the logs of each group that was not replaced. */
  files(): WrittenFile[] {
    const kept = [...this.#groups].filter(([key]) => !this.#replaced.has(key));
    return kept.flatMap(([, { base, logs }]) => [...(base ? [base] : []), ...logs.values()]);
  }
}

/** The partitions as the commits describe them, for an input that is `.hoodie` alone. Reads the whole timeline. */
export async function committedPartitions(table: Table): Promise<Partition[]> {
  const live = new LiveFiles();
  await table.map((await table.allInstants()).filter(isCompletedWrite), async (write) => {
    const commit = await table.commit(write);
    if (commit) live.add(write.time, commit);
  });
  return [...groupBy(live.files(), ({ partition }) => partition)].map(([path, files]) => ({
    ...partitionOf(
      path,
      files.map(({ name, bytes }) => new ListedFile(name, bytes, null)),
    ),
    marked: true,
  }));
}
