// What the timeline and storage say of the file groups that are being looked for.
import { compareText, unique } from "../../core/collections.js";
import type { Bytes } from "../../core/units.js";
import {
  type DataFile,
  type FileGroup,
  type FileGroupId,
  holdsData,
  type Partition,
  type Table,
} from "../../readers/hudi/table.js";
import { byGroup, type Deed, type FileEvent, readFileEvents, WRITES } from "./file-events.js";

export interface StoredFile {
  name: string;
  bytes: Bytes | null;
  /** `live`: a snapshot query reads it. `superseded` and `replaced` files wait for the cleaner. */
  status: "live" | "superseded" | "replaced" | "uncommitted" | "change-data";
}

export interface GroupHistory extends FileGroupId {
  /** Oldest first. */
  events: FileEvent[];
  /** What storage holds now. `null` when the input has no data files. */
  stored: StoredFile[] | null;
}

export async function readGroupHistories(table: Table, isWanted: (fileId: string) => boolean): Promise<GroupHistory[]> {
  const instants = await table.allInstants();
  const events = (await table.map(instants, (instant) => readFileEvents(table, instant, isWanted))).flat();
  const stored = await storedGroups(table, unique(events.map(({ partition }) => partition)), isWanted);
  return byGroup([...events, ...(stored ?? [])])
    .map(([id, items]) => {
      const own = items.flatMap((item) => ("event" in item ? [item.event] : []));
      return {
        ...id,
        events: own,
        stored: stored && items.flatMap((item) => ("event" in item ? [] : storedFiles(item, own))),
      };
    })
    .sort((a, b) => compareText(a.partition, b.partition) || compareText(a.fileId, b.fileId));
}

/** Lists the partitions that the timeline names, and walks the table only if it names none. `null` with no data files. */
async function storedGroups(
  table: Table,
  paths: string[],
  isWanted: (fileId: string) => boolean,
): Promise<FileGroup[] | null> {
  const listed = await table.map(paths, (path) => table.partition(path));
  const partitions: Partition[] = [];
  const keep = (partition: Partition): void => {
    partitions.push({ ...partition, files: partition.files.filter(({ fileId }) => isWanted(fileId)) });
  };
  listed.filter(holdsData).forEach(keep);
  if (partitions.length === 0) {
    for await (const partition of table.partitions()) {
      keep(partition);
      // The named partitions are gone, and one other is enough to show that the input has data files.
      if (paths.length > 0) break;
    }
  }
  if (partitions.length === 0) return null;
  return (await table.map(partitions, (partition) => table.fileGroups(partition))).flat();
}

function storedFiles(group: FileGroup, events: FileEvent[]): StoredFile[] {
  const namedBy = (deeds: Deed[]): Set<string> =>
    new Set(events.filter(({ deed }) => deeds.includes(deed)).flatMap(({ files }) => files));
  const [written, unfinished] = [namedBy(WRITES), namedBy(["begun", "cancelled"])];
  const filesOf = (slices: FileGroup["slices"]): Set<DataFile | null> =>
    new Set(slices.flatMap(({ base, logs }) => [base, ...logs]));
  const live = filesOf(group.latest ? [group.latest] : []);
  const committed = filesOf(group.slices);
  const statusOf = (file: DataFile): StoredFile["status"] => {
    if (file.kind === "cdc") return "change-data";
    // Up to table version 6 a log's name does not show which write made it.
    if (unfinished.has(file.file.name) && !written.has(file.file.name)) return "uncommitted";
    if (live.has(file)) return "live";
    if (!committed.has(file) || (file.kind === "base" && file.time === group.pendingCompaction)) return "uncommitted";
    return group.replacedBy ? "replaced" : "superseded";
  };
  return group.files
    .toSorted((a, b) => compareText(a.time, b.time) || a.version - b.version)
    .map((file) => ({ name: file.file.name, bytes: file.file.size, status: statusOf(file) }));
}
