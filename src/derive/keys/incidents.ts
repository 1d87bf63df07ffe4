// How each extra row of a key came to be, from the commits that inserted it and the row that it repeats.
import { compareText, groupBy, memoize } from "../../core/collections.js";
import { groupKey } from "../../readers/hudi/table.js";
import type { Copy, RepeatedKey } from "./count.js";
import type { Birth } from "./lives.js";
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
export interface Origin extends Required<Birth> {
  storedKey: string;
  partition: string;
  /** The base file, or else the first log, of the slice that holds it now. Relative to the table's root. */
  path: string;
  /** The last commit known to have changed it. */
  lastCommit: string;
  write: Write | null;
  /** Whether no commit names its base file. */
  isStray: boolean;
}

export interface Incident {
  mechanism: Mechanism;
  /** The keys that it stands for: one, unless it comes from the result of a query, which groups them. */
  keys: number;
  /** Tells the incidents of one key from those of another. */
  key: string;
  earlier: Origin;
  later: Origin;
}

export async function incidentsAmong(
  keys: RepeatedKey[],
  births: Map<Copy, Birth>,
  writes: Writes,
): Promise<Incident[]> {
  const slices = new Map<LiveSlice, Provenance>();
  const writesByTime = new Map<string, Write | null>();
  for (const [{ slice }, { commit }] of births) {
    if (!slices.has(slice)) slices.set(slice, await provenance(slice, writes));
    if (!writesByTime.has(commit)) writesByTime.set(commit, await writes.at(commit));
  }
  const pathOf = memoize(({ group, slice }: LiveSlice) =>
    pathIn(group.partition, (slice.base ?? slice.logs[0])?.file.name ?? ""),
  );
  return keys.flatMap(({ key, copies }) => {
    const rows = copies
      .map((copy) => {
        const { commit, isExact, fileId, possibleInserters = [] } = births.get(copy) as Birth;
        const { storedKey, slice } = copy;
        const { isStray = false, replaces, creator } = slices.get(slice) ?? {};
        const [partition, lastCommit, write] = [
          slice.group.partition,
          copy.commit ?? commit,
          writesByTime.get(commit) ?? null,
        ];
        const origin: Origin = {
          commit,
          isExact,
          fileId,
          possibleInserters,
          storedKey,
          partition,
          path: pathOf(slice),
          lastCommit,
          write,
          isStray,
        };
        return { origin, group: groupKey(slice.group), replaces, creator };
      })
      .sort(
        ({ origin: a }, { origin: b }) =>
          Number(a.isStray) - Number(b.isStray) || compareText(a.commit, b.commit) || compareText(a.path, b.path),
      );
    return rows.slice(1).map((later, index): Incident => {
      const before = rows.slice(0, index + 1);
      const inPartition = before.filter(({ origin }) => origin.partition === later.origin.partition);
      const earlier =
        inPartition.find(({ origin }) => origin.storedKey === later.origin.storedKey) ??
        inPartition[0] ??
        before[index] ??
        later;
      const [replaced, replacing] = later.replaces?.has(earlier.group)
        ? [earlier, later]
        : earlier.replaces?.has(later.group)
          ? [later, earlier]
          : [];
      if (replaced && replacing?.creator) {
        const byReplacement = {
          ...replacing.origin,
          commit: replacing.creator.time,
          write: replacing.creator,
          isExact: true,
        };
        return { mechanism: "replaced-group-is-live", keys: 1, key, earlier: replaced.origin, later: byReplacement };
      }
      return {
        mechanism: mechanismBetween(earlier.origin, later.origin),
        keys: 1,
        key,
        earlier: earlier.origin,
        later: later.origin,
      };
    });
  });
}

interface Provenance {
  isStray: boolean;
  /** The write of the group's oldest file, and the groups that it replaced. */
  creator: Write | null;
  replaces: Set<string>;
}

async function provenance({ group, slice }: LiveSlice, writes: Writes): Promise<Provenance> {
  const [first, last] = await Promise.all([writes.at(group.slices.at(-1)?.time ?? ""), writes.at(slice.time)]);
  const isUnnamed = last
    ? last.stats.size > 0 && !last.stats.has(groupKey(group))
    : await writes.neverCompleted(slice.time);
  return {
    isStray: slice.base !== null && isUnnamed,
    creator: first,
    replaces: new Set(first?.replaced.map(groupKey)),
  };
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
  // A row whose first commit is not known was there by its oldest known one, which is enough if that is the earlier of the two.
  if (!later.isExact || !later.write || (!earlier.isExact && earlier.commit === later.commit)) return "history-gone";
  if (earlier.commit === later.commit) return "one-batch";
  if (skipsLookup(later.write)) return "no-lookup";
  return earlier.write && overlap(earlier.write, later.write) ? "overlapping-writers" : "index-missed";
}

/** Without Hive's `field=` and without URL encoding. */
const plainPartition = (path: string): string =>
  path
    .replace(/%([0-9A-F]{2})/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)))
    .replace(/(^|\/)[^/=]*=/g, "$1");

/** The number of keys that these incidents concern. A key with three rows has two incidents. */
export const keysIn = (incidents: readonly Incident[]): number =>
  [...groupBy(incidents, ({ key }) => key).values()].reduce((total, [first]) => total + (first?.keys ?? 0), 0);
