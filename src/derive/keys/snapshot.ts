// Which files a snapshot query reads, and how many of them fit a budget.
import { compareText, sum } from "../../core/collections.js";
import { InputError } from "../../core/errors.js";
import { count, series } from "../../core/format.js";
import { lastPathPart } from "../../core/json.js";
import type { Bytes } from "../../core/units.js";
import { readAhead } from "../../io/ahead.js";
import { readMetadataListing } from "../../readers/hudi/metadata/files.js";
import { isWrittenByHudi1 } from "../../readers/hudi/rows/merge-rules.js";
import {
  type FileGroup,
  type FileSlice,
  fileKindOf,
  groupKey,
  isCompletedWrite,
  type Partition,
  type Table,
} from "../../readers/hudi/table.js";

export interface LiveSlice {
  group: FileGroup;
  slice: FileSlice;
  /** The size of its files. Only a few of their columns are read. */
  bytes: Bytes;
}

/** Limits how much of a table is read. If neither field is set, the whole table is read. */
export interface KeyScope {
  /** Partition paths, or the folders above them. */
  partitions?: readonly string[] | undefined;
  /** Whole partitions are taken, the last written first, until their live files would pass this size. One is always taken. */
  mostBytes?: Bytes | undefined;
}

export interface KeyCoverage {
  partitions: number;
  partitionsInTable: number;
  files: number;
  bytes: Bytes;
  bytesInTable: Bytes;
}

export interface UnreadFile {
  path: string;
  why: string;
}

export interface Snapshot {
  /** The slices within the scope. Those of one partition are together, and the last written partition is first. */
  slices: LiveSlice[];
  /** Every file group of each partition within the scope, with its old slices, and also the replaced groups. */
  groups: Map<string, FileGroup[]>;
  coverage: KeyCoverage;
  /** Files that a query would open and storage lacks. */
  missing: UnreadFile[];
  /**
   * Base files that a Hudi query ignores. A reader that treats the folders as plain Parquet would count their rows too.
   */
  passedOver: string[];
}

const COMMITS_AHEAD = 16;

export const pathIn = (partition: string, name: string): string => (partition ? `${partition}/${name}` : name);

export async function listSnapshot(table: Table, scope: KeyScope = {}): Promise<Snapshot> {
  if (!table.hasContent || !table.root) {
    const input = table.hasContent
      ? "has only the table's .hoodie folder"
      : "lists files and has none of their content";
    throw new InputError(`${table.location} ${input}. Keys are in the data files: give the table's own folder or URL.`);
  }
  // The timeline is read first, so that a writer at work cannot add a commit whose files the listing lacks.
  await table.instants();
  const stored = await storedPartitions(table);
  const { partitions, missing, passedOver } = await listFilesAsQueriesDo(table, stored);
  const all = await table.map(partitions, async (partition) => {
    const groups = await table.fileGroups(partition);
    const slices = groups.flatMap((group) =>
      group.latest ? { group, slice: group.latest, bytes: sliceBytes(group.latest) } : [],
    );
    const lastWritten = slices.reduce(
      (last, { slice }) => [last, slice.time, slice.logs.at(-1)?.time ?? ""].sort()[2] ?? "",
      "",
    );
    return { path: partition.path, groups, slices, lastWritten, bytes: sum(slices, ({ bytes }) => bytes) };
  });
  const named = all.filter(({ path }) => isNamed(path, scope));
  if (named.length === 0 && scope.partitions?.length) {
    // The quotes mark each partition as a value, which `--redact` then hides whatever its word.
    const asked = scope.partitions.map((path) => `"${path}"`);
    const stored = all.map(({ path }) => (path ? `"${path}"` : "only its root"));
    throw new InputError(
      `The table has no partition ${series(asked, 3, "or")}. It has ${series(stored, 3) || "none"}.`,
    );
  }
  let spent = 0;
  const taken = named
    .sort((a, b) => compareText(b.lastWritten, a.lastWritten) || compareText(b.path, a.path))
    .filter(({ bytes }, index) => {
      spent += bytes;
      return index === 0 || spent <= (scope.mostBytes ?? Infinity);
    });
  const slices = taken.flatMap(({ slices }) => slices);
  return {
    slices,
    groups: new Map(taken.map(({ path, groups }) => [path, groups])),
    coverage: {
      partitions: taken.length,
      partitionsInTable: all.length,
      files: sum(slices, ({ slice }) => slice.logs.length + (slice.base ? 1 : 0)),
      bytes: sum(taken, ({ bytes }) => bytes),
      bytesInTable: sum(all, ({ bytes }) => bytes),
    },
    missing: missing.filter(({ path }) => isNamed(path, scope)),
    passedOver: [...passedOver, ...slices.flatMap(twinsOfBaseFile)],
  };
}

const isNamed = (path: string, { partitions = [] }: KeyScope): boolean =>
  partitions.length === 0 || partitions.some((name) => `${path}/`.startsWith(`${name.replace(/^\/+|\/+$/g, "")}/`));

export const sliceBytes = ({ base, logs }: FileSlice): Bytes =>
  sum([base ?? [], logs].flat(), ({ file }) => file.size ?? 0);

/** A task that ran twice can leave two base files of one group and one commit. Hudi reads one of them. */
function twinsOfBaseFile({ group, slice: { base } }: LiveSlice): string[] {
  const twins = group.files.filter((file) => file.kind === "base" && file.time === base?.time && file !== base);
  return twins.map(({ file }) => pathIn(group.partition, file.name));
}

/** Hudi takes a folder for a partition only if it has the marker file. Some ways of copying a table drop every marker. */
async function storedPartitions(table: Table): Promise<Partition[]> {
  const folders: Partition[] = [];
  for await (const partition of table.partitions()) folders.push(partition);
  const marked = folders.filter(({ marked }) => marked);
  if (marked.length === 0 || marked.length === folders.length) return folders;
  table.warnings.push(
    `${count(folders.length - marked.length, "folder")} of data files with no .hoodie_partition_metadata were left out, as Hudi's listing leaves them out`,
  );
  return marked;
}

/** From Hudi 1.0, queries take the list of files from the metadata table. Before that they list storage. */
async function listFilesAsQueriesDo(
  table: Table,
  stored: Partition[],
): Promise<Pick<Snapshot, "missing" | "passedOver"> & { partitions: Partition[] }> {
  const listed = await filesInMetadataTable(table);
  const passedOver: string[] = [];
  const partitions = stored.map((partition) => ({
    ...partition,
    files: partition.files.filter(
      ({ kind, file }) => !listed || kind !== "base" || listed.get(partition.path)?.has(file.name),
    ),
  }));
  for (const [index, partition] of listed ? stored.entries() : []) {
    if (partition.files.length === partitions[index]?.files.length) continue;
    for (const { latest } of await table.fileGroups(partition)) {
      const name = latest?.base?.file.name;
      if (name && !listed?.get(partition.path)?.has(name)) passedOver.push(pathIn(partition.path, name));
    }
  }
  return { partitions, passedOver, missing: await missingFiles(table, stored) };
}

async function filesInMetadataTable(table: Table): Promise<Map<string, Map<string, Bytes>> | null> {
  if (!isWrittenByHudi1(table.properties) || !table.properties.metadataPartitions.includes("files")) return null;
  try {
    const metadata = await table.metadataTable();
    const listing = metadata && (await readMetadataListing(table, metadata));
    return listing && (await listing.filesOf([...listing.partitions]));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    table.warnings.push(`Files were listed from storage, because the metadata table cannot be read: ${error.message}`);
    return null;
  }
}

/**
 * Finds files that the active commits wrote and that storage lacks. No table service deletes the last file of a live
 * group, so a missing one shows that this is not a whole copy of the table.
 */
async function missingFiles(table: Table, stored: Partition[]): Promise<UnreadFile[]> {
  const onStorage = new Set(stored.flatMap(({ path, files }) => files.map(({ file }) => pathIn(path, file.name))));
  const writes = (await table.instants()).filter(isCompletedWrite);
  const replaced = new Set<string>();
  const lastFiles = new Map<string, UnreadFile>();
  for await (const [time, commit] of readAhead(
    writes,
    COMMITS_AHEAD,
    async (write) => [write.time, await table.commit(write)] as const,
  )) {
    for (const stat of commit?.stats ?? []) {
      if (!stat.path || !fileKindOf(stat) || fileKindOf(stat) === "cdc") continue;
      const path = pathIn(stat.partition, lastPathPart(stat.path));
      // A compaction that leaves no row may write no file.
      if (stat.numWrites === 0 && fileKindOf(stat) === "base") lastFiles.delete(groupKey(stat));
      else lastFiles.set(groupKey(stat), { path, why: `commit ${time} wrote it, and it is not there` });
    }
    for (const group of commit?.replaced ?? []) replaced.add(groupKey(group));
  }
  return [...lastFiles].flatMap(([group, file]) => (replaced.has(group) || onStorage.has(file.path) ? [] : file));
}
