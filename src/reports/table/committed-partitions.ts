import { groupBy } from "../../core/collections.js";
import { nameOf } from "../../core/json.js";
import { ListedFile } from "../../io/listing.js";
import {
  type DataFile,
  groupKey,
  isCompletedWrite,
  type Partition,
  parseDataFileName,
  type Table,
} from "../../readers/hudi/table.js";

interface Written {
  partition: string;
  base: DataFile | null;
  logs: Map<string, DataFile>;
}

/** The partitions as the commits describe them, for an input that is `.hoodie` alone. Reads the whole timeline. */
export async function committedPartitions(table: Table): Promise<Partition[]> {
  const writes = (await table.allInstants()).filter(isCompletedWrite);
  const groups = new Map<string, Written>();
  const replaced = new Set<string>();
  await table.map(writes, async (instant) => {
    const commit = await table.commit(instant);
    for (const group of commit?.replaced ?? []) replaced.add(groupKey(group));
    for (const { partition, path, fileSizeInBytes, totalWriteBytes } of commit?.stats ?? []) {
      const file = path ? dataFileOf(path, fileSizeInBytes || totalWriteBytes) : null;
      if (!file) continue;
      const key = groupKey({ partition, fileId: file.fileId });
      const group = groups.get(key) ?? { partition, base: null, logs: new Map() };
      groups.set(key, group);
      if (file.kind === "log") group.logs.set(file.file.name, file);
      else if (file.kind === "base" && file.time > (group.base?.time ?? "")) group.base = file;
    }
  });
  for (const key of replaced) groups.delete(key);
  return [...groupBy(groups.values(), ({ partition }) => partition)].map(([path, inPartition]) => ({
    path,
    marked: true,
    files: inPartition.flatMap(({ base, logs }) => [...(base ? [base] : []), ...logs.values()]),
  }));
}

function dataFileOf(path: string, size: number): DataFile | null {
  const parsed = parseDataFileName(nameOf(path));
  return parsed && { ...parsed, file: new ListedFile(path, size, null) };
}
