// Parses the names of base files and log files, and groups the files of a table by partition.
import type { File, Folder } from "../../io/entry.js";
import type { DataFileName, Partition } from "./model.js";

const BASE_NAME = /^([^._][^_]*)_([^_.]+)_(\d+)\.(?:parquet|orc|hfile|lance|vortex)$/;
const LOG_NAME = /^\.([^._]+)_(\d+)\.log\.(\d+)(?:_(\d+-\d+-\d+))?(\.cdc)?$/;
/** The name that log files have from table version 10. */
const NATIVE_LOG_NAME = /^([^._]+)_([\d-]+)_(\d+)_(\d+)\.(log|deletes|cdc)\.[a-z]+$/;
const PARTITION_MARKER = ".hoodie_partition_metadata";

export function parseDataFileName(name: string): DataFileName | null {
  if (name.startsWith(".")) {
    const [, fileId, time = "", version, token = null, cdc] = LOG_NAME.exec(name) ?? [];
    return fileId ? { kind: cdc ? "cdc" : "log", fileId, time, token, version: Number(version) } : null;
  }
  const [, fileId, token = null, time = "", version, content] =
    BASE_NAME.exec(name) ?? NATIVE_LOG_NAME.exec(name) ?? [];
  if (!fileId) return null;
  const kind = content === undefined ? "base" : content === "cdc" ? "cdc" : "log";
  return { kind, fileId, time, token, version: Number(version ?? 0) };
}

export function partitionOf(path: string, files: File[]): Partition {
  const partition: Partition = { path, marked: false, files: [] };
  for (const file of files) addTo(partition, file);
  return partition;
}

/** Gives each folder as soon as the walk has left it, so that a million files are never held together. */
export async function* walkPartitions(root: Folder): AsyncIterable<Partition> {
  /** The folders that the walk is inside, outermost first. */
  const open: Partition[] = [];
  for await (const batch of root.walk({ skip: ".hoodie" })) {
    for (const { path, file } of batch) {
      const folder = path.slice(0, Math.max(0, path.length - file.name.length - 1));
      let inner = open.at(-1);
      for (; inner && !isWithin(folder, inner.path); inner = open.at(-1)) {
        open.pop();
        if (isOwn(inner)) yield inner;
      }
      if (inner?.path !== folder) {
        inner = partitionOf(folder, []);
        open.push(inner);
      }
      addTo(inner, file);
    }
  }
  yield* open.filter(isOwn);
}

function addTo(partition: Partition, file: File): void {
  const name = parseDataFileName(file.name);
  if (name) partition.files.push(Object.assign(name, { file }));
  else if (file.name.startsWith(PARTITION_MARKER)) partition.marked = true;
}

const isWithin = (folder: string, outer: string): boolean =>
  folder === outer || outer === "" || folder.startsWith(`${outer}/`);

export const holdsData = ({ marked, files }: Partition): boolean => marked || files.length > 0;

/** Whether a folder is a partition of this table. A `.hoodie` folder further down belongs to another table. */
const isOwn = (partition: Partition): boolean => holdsData(partition) && !partition.path.includes("/.hoodie/");
