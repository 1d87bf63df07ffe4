// Explains how each extra row of a repeated key came to be. It compares the commit that inserted the extra row with the
// commit that inserted the row that it repeats.
import { compareText, groupBy } from "../../core/collections.js";
import { groupKey } from "../../readers/hudi/table.js";
import type { Copy, RepeatedKey } from "./count.js";
import type { RowBirth } from "./lives.js";
import { type LiveSlice, pathIn } from "./snapshot.js";
import { bucketNumber, overlap, skipsLookup, type Write, type Writes } from "./writes.js";

export type Mechanism =
  | "stray-file"
  | "replaced-group-is-live"
  | "key-spelling"
  | "partition-spelling"
  | "other-partition"
  | "one-batch"
  | "no-lookup"
  | "bucket-count"
  | "overlapping-writers"
  | "index-missed"
  | "history-gone";

/** One live row of a key, and where it came from. */
export interface Origin extends Required<RowBirth> {
  storedKey: string;
  partition: string;
  /**
   * The base file of the slice that holds the row now, or its first log file if it has no base file. The path is
   * relative to the table's root.
   */
  path: string;
  /** The last commit known to have changed it. */
  lastCommit: string;
  write: Write | null;
  /** Whether it came in a base file that no commit names. `commit` is then the time in that file's name. */
  isStray: boolean;
}

export interface Incident {
  mechanism: Mechanism;
  /**
   * How many keys this incident stands for. It is 1, unless the incident comes from the result of a query, which groups
   * keys.
   */
  keys: number;
  /** Tells the incidents of one key from those of another. */
  key: string;
  earlier: Origin;
  later: Origin;
}

/** A file group is followed back through this many commits, to see whether its first file was committed. */
const MOST_STEPS_BACK = 20;

/** What the timeline says of a live file group. */
interface GroupFacts {
  key: string;
  path: string;
  /** The write of the group's oldest stored file, and the groups that it replaced. */
  creator: Write | null;
  replaces: Set<string>;
  /** The time in the name of its first base file, if no commit names that file. */
  strayTime: string | null;
}

interface PlacedRow {
  origin: Origin;
  group: GroupFacts;
}

export async function incidentsAmong(
  keys: RepeatedKey[],
  births: Map<Copy, RowBirth>,
  writes: Writes,
): Promise<Incident[]> {
  const groups = new Map<LiveSlice, GroupFacts>();
  const writeAt = new Map<string, Write | null>();
  for (const [{ slice }, birth] of births) {
    if (!groups.has(slice)) groups.set(slice, await groupFacts(slice, writes));
    for (const time of [birth.commit, groups.get(slice)?.strayTime]) {
      if (time && !writeAt.has(time)) writeAt.set(time, await writes.at(time));
    }
  }
  function place(copy: Copy): PlacedRow {
    const birth = births.get(copy) as RowBirth;
    const group = groups.get(copy.slice) as GroupFacts;
    const strayTime = group.strayTime !== null && birth.commit <= group.strayTime ? group.strayTime : null;
    const commit = strayTime ?? birth.commit;
    const origin: Origin = {
      commit,
      isExact: birth.isExact || strayTime !== null,
      fileId: birth.fileId,
      possibleInserters: birth.possibleInserters ?? [],
      storedKey: copy.storedKey,
      partition: copy.slice.group.partition,
      path: group.path,
      lastCommit: copy.commit ?? commit,
      write: writeAt.get(commit) ?? null,
      isStray: strayTime !== null,
    };
    return { origin, group };
  }
  return keys.flatMap(({ key, copies }) => {
    const rows = copies.map(place).sort(byArrival);
    return rows.slice(1).map((later, index) => pairWithEarlierRow(key, later, rows.slice(0, index + 1)));
  });
}

/**
 * Sorts rows by when they arrived. A row from a file that no commit names always counts as the extra one, so it sorts
 * last.
 */
const byArrival = ({ origin: a }: PlacedRow, { origin: b }: PlacedRow): number =>
  Number(a.isStray) - Number(b.isStray) || compareText(a.commit, b.commit) || compareText(a.path, b.path);

/**
 * Pairs an extra row with the row that it repeats: the first row in the same partition or, if there is none, the latest
 * earlier row in any partition.
 */
function pairWithEarlierRow(key: string, later: PlacedRow, before: PlacedRow[]): Incident {
  const inPartition = before.filter(({ origin }) => origin.partition === later.origin.partition);
  const earlier =
    inPartition.find(({ origin }) => origin.storedKey === later.origin.storedKey) ??
    inPartition[0] ??
    before.at(-1) ??
    later;
  for (const [replaced, replacing] of [
    [earlier, later],
    [later, earlier],
  ] as const) {
    const { creator, replaces } = replacing.group;
    if (!creator || !replaces.has(replaced.group.key)) continue;
    const byReplacement = { ...replacing.origin, commit: creator.time, write: creator, isExact: true };
    return { mechanism: "replaced-group-is-live", keys: 1, key, earlier: replaced.origin, later: byReplacement };
  }
  return {
    mechanism: mechanismBetween(earlier.origin, later.origin),
    keys: 1,
    key,
    earlier: earlier.origin,
    later: later.origin,
  };
}

async function groupFacts({ group, slice }: LiveSlice, writes: Writes): Promise<GroupFacts> {
  const oldest = group.slices.at(-1) ?? slice;
  const creator = await writes.at(oldest.time);
  return {
    key: groupKey(group),
    path: pathIn(group.partition, (slice.base ?? slice.logs[0])?.file.name ?? ""),
    creator,
    replaces: new Set(creator?.replaced.map(groupKey)),
    strayTime: oldest.base && (await uncommittedTime(groupKey(group), oldest.time, writes)),
  };
}

/**
 * Returns the time in the name of the group's first file if no commit names that file. Each rewrite of a Copy-on-Write
 * file records the commit before it, so the search can go back past versions that were cleaned.
 */
async function uncommittedTime(group: string, oldestStored: string, writes: Writes): Promise<string | null> {
  const stepsBack = writes.table.properties.type === "COPY_ON_WRITE" ? MOST_STEPS_BACK : 0;
  for (let time = oldestStored, step = 0; step <= stepsBack; step++) {
    const write = await writes.at(time);
    if (!write) return (await writes.neverCompleted(time)) ? time : null;
    const [stat] = write.stats.get(group) ?? [];
    if (!stat) return write.stats.size > 0 ? time : null;
    if (stat.prevCommit === null || stat.prevCommit >= time) break;
    time = stat.prevCommit;
  }
  return null;
}

export function mechanismBetween(earlier: Origin, later: Origin): Mechanism {
  if (later.isStray) return "stray-file";
  if (earlier.partition !== later.partition) {
    return plainPartition(earlier.partition) === plainPartition(later.partition)
      ? "partition-spelling"
      : "other-partition";
  }
  if (earlier.storedKey !== later.storedKey) return "key-spelling";
  const [firstBucket, secondBucket] = [bucketNumber(earlier), bucketNumber(later)];
  if (firstBucket !== null && secondBucket !== null && firstBucket !== secondBucket) return "bucket-count";
  // If we do not know which commit inserted a row, we still know that the row existed by its oldest known commit. That
  // is enough for the earlier of the two rows, but not for the later one.
  if (!later.isExact || !later.write || (!earlier.isExact && earlier.commit === later.commit)) return "history-gone";
  if (earlier.commit === later.commit) return "one-batch";
  if (skipsLookup(later.write)) return "no-lookup";
  return earlier.write && overlap(earlier.write, later.write) ? "overlapping-writers" : "index-missed";
}

/** Removes Hive's `field=` prefixes and URL encoding from a partition path. */
const plainPartition = (path: string): string =>
  path
    .replace(/%([0-9A-F]{2})/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)))
    .replace(/(^|\/)[^/=]*=/g, "$1");

/** The number of keys that these incidents concern. A key with three rows has two incidents. */
export const keysIn = (incidents: readonly Incident[]): number =>
  [...groupBy(incidents, ({ key }) => key).values()].reduce((total, [first]) => total + (first?.keys ?? 0), 0);
