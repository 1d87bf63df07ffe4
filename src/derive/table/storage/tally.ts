// Compares one partition on storage with what its commits and the metadata table say of it.

import { groupBy, maxBy, present, sum, unique } from "../../../core/collections.js";
import type { Bytes } from "../../../core/units.js";
import type { File } from "../../../io/entry.js";
import { partitionOf } from "../../../readers/hudi/data-files.js";
import { type DataFile, type FileGroup, groupKey, type Partition, type Table } from "../../../readers/hudi/table.js";
import type { LiveFiles, WrittenFile } from "../live-files.js";
import type { KnownWriter } from "../writer.js";
import type { FileOwnerTest } from "./ownership.js";
import { measureUse, type RetentionBounds, type StorageUse } from "./usage.js";

/** A file that readers need, and that storage lacks or holds at another size. */
export interface Damage {
  name: string;
  commit: string;
  expected: Bytes | null;
  /** `null` when it is missing. */
  found: Bytes | null;
}

/** A write that made a newer version of a file group, so that the one before can be cleaned in time. */
export interface Supersession {
  group: string;
  time: string;
  /** `""` when it is not known. */
  previous: string;
}

/**
 * What was found in one partition. Files that no commit owns are only counted and never named, because a user might
 * take their names for a list of files to delete.
 */
export interface PartitionCounts {
  partition: string;
  /** How many files were looked for. */
  expected: number;
  damaged: Damage[];
  /** Names that the metadata table gives readers, and storage lacks. */
  listedOnly: string[];
  /** Committed files on storage that the metadata table hides from readers. */
  storedOnly: number;
  duplicatedSlices: number;
  unowned: number;
  unownedBytes: Bytes;
  mostLogs: number;
  /** For the file group with the most commits in its live logs: the times of those commits, oldest first. */
  uncompactedCommits: string[];
  use: StorageUse;
  /**
   * Filled in only when the input is a listing. A listing has no commit contents, so the file names are the only
   * evidence of these.
   */
  supersessions: Supersession[];
}

export interface PartitionRecords {
  written: WrittenFile[];
  /** `null` without a metadata table. */
  listed: Map<string, Bytes> | null;
  isOwned: FileOwnerTest;
  live: LiveFiles;
  keeping: RetentionBounds;
}

export async function tallyPartition(
  table: Table,
  writer: KnownWriter,
  partition: Partition,
  { written, listed, isOwned, live, keeping }: PartitionRecords,
): Promise<PartitionCounts> {
  const groups = await table.fileGroups(partition);
  const stored = new Map(partition.files.map(({ file }) => [file.name, file.size]));
  const named = new Set(written.map(({ name }) => name));
  const inListing = listed ? latestFiles(await listedGroups(table, partition.path, listed)) : [];
  const twins = groups.flatMap(duplicateBaseFiles);
  const twinned = new Set(twins.flat());
  const unowned = partition.files.filter((file) => !isOwned(file, named.has(file.file.name)) && !twinned.has(file));
  const needed = written.filter((file) => live.isLive(file));
  const expected = expectedFiles(needed, writer.flink ? [] : inListing, listed);
  const accounted = new Set([
    ...unowned,
    ...twins.filter((bases) => bases.some(({ file }) => listed?.has(file.name))).flat(),
  ]);
  // Up to table version 6 a failed write's log looks like any other, so a log counts only if a commit names it.
  const isHidden = (data: DataFile): boolean =>
    !listed?.has(data.file.name) && !accounted.has(data) && (data.kind === "base" || named.has(data.file.name));
  return {
    partition: partition.path,
    expected: expected.length,
    damaged: expected.map((file) => findDamage(file, stored)).filter(present),
    listedOnly: inListing.map(({ file }) => file.name).filter((name) => !stored.has(name)),
    storedOnly: listed && (partition.marked || written.length > 0) ? latestFiles(groups).filter(isHidden).length : 0,
    duplicatedSlices: twins.length,
    unowned: unowned.length,
    unownedBytes: sum(unowned, ({ file }) => file.size ?? 0),
    mostLogs: maxBy(groups, ({ latest }) => latest?.logs.length ?? 0)?.latest?.logs.length ?? 0,
    uncompactedCommits: longestLogHistory(needed),
    use: measureUse(groups, keeping),
    supersessions: table.hasContent ? [] : groups.flatMap(listSupersessions),
  };
}

function longestLogHistory(live: WrittenFile[]): string[] {
  const logs = live.filter(({ isBase }) => !isBase);
  const histories = [...groupBy(logs, ({ fileId }) => fileId).values()].map((files) =>
    unique(files.map(({ commit }) => commit)),
  );
  return maxBy(histories, ({ length }) => length)?.sort() ?? [];
}

/** The file groups of a partition as the metadata table lists them. The files have names and sizes, and cannot be read. */
export function listedGroups(table: Table, path: string, listed: Map<string, Bytes>): Promise<FileGroup[]> {
  const files = Array.from(listed, ([name, size]) => ({ name, size }) as File);
  return table.fileGroups(partitionOf(path, files));
}

const latestFiles = (groups: FileGroup[]): DataFile[] =>
  groups.flatMap(({ latest }) => (latest ? [latest.base, ...latest.logs].filter(present) : []));

/** The base files of the latest slice, if it has more than one. */
function duplicateBaseFiles({ files, latest }: FileGroup): DataFile[][] {
  const bases = files.filter(({ kind, time }) => kind === "base" && time === latest?.time);
  return bases.length > 1 ? [bases] : [];
}

interface Expected extends Pick<WrittenFile, "name" | "isBase" | "commit"> {
  /** Flink may write one file several times in a commit, and records each size. */
  sizes: Bytes[];
  /** Set if only the metadata table names the file. If such a file is absent, the `mdt-sync` check reports it. */
  isOnlyListed: boolean;
}

/**
 * Lists the files that storage should have. For commits that were not read, the metadata table supplies the base files.
 * It records the largest size that it was ever given for a file.
 */
function expectedFiles(needed: WrittenFile[], inListing: DataFile[], listed: PartitionRecords["listed"]): Expected[] {
  const current = groupBy(needed, ({ name }) => name);
  const committed = [...current.values()].map((writes) => {
    const { name, isBase, commit } = writes[0] as WrittenFile;
    const sizes = writes.filter((write) => write.commit === commit).map(({ size }) => size);
    return { name, isBase, commit, sizes: sizes.filter(present), isOnlyListed: false };
  });
  const older = inListing
    .filter(({ kind, file }) => kind === "base" && !current.has(file.name))
    .map(({ file: { name }, time }) => ({
      name,
      isBase: true,
      commit: time,
      sizes: [listed?.get(name)].filter(present),
      isOnlyListed: true,
    }));
  return [...committed, ...older];
}

function findDamage(
  { name, isBase, commit, sizes, isOnlyListed }: Expected,
  stored: Map<string, Bytes | null>,
): Damage | null {
  const [found, expected = null] = [stored.get(name), sizes.at(-1)];
  if (found === undefined) return isOnlyListed ? null : { name, commit, expected, found: null };
  if (found === null || expected === null) return null;
  // Where storage can append, a log grows after its commit.
  return sizes.some((size) => (isBase ? found === size : found >= size)) ? null : { name, commit, expected, found };
}

function listSupersessions(group: FileGroup): Supersession[] {
  const times = unique([group.replacedBy, ...group.slices.map(({ time }) => time)].filter(present));
  return times.slice(1).map((previous, index) => ({ group: groupKey(group), time: times[index] as string, previous }));
}
