// Chooses the partitions to list without walking the whole table.
import { compareText, minBy, unique } from "../../../core/collections.js";
import type { Table } from "../../../readers/hudi/table.js";

/**
 * Listing this many partitions takes four rounds of requests on S3. Half of them are those of the latest writes,
 * because that is where new damage would be.
 */
const MOST_PARTITIONS = 100;
/** At most this many folders are listed on each level of a nested partition layout. */
const MOST_FOLDERS = 30;

/** S3 gives a folder's names 1,000 at a time, one request after another. */
const MOST_TO_DISCOVER = 10_000;

export interface Sample {
  paths: string[];
  /** The partitions that are known and were not chosen. */
  others: string[];
  /** `null` when some folders were not looked into. */
  total: number | null;
}

/**
 * `recent` are the partitions of the latest writes, newest first, and `listed` those of the metadata table. Storage is
 * asked too, because a partition that the metadata table has lost is the one that most needs a look.
 */
export async function samplePartitions(table: Table, recent: string[], listed: Set<string> | null): Promise<Sample> {
  const known = unique([...recent, ...(listed ?? [])]);
  const depth = folderDepth(minBy(known, folderDepth) ?? "");
  const stored = known.length > MOST_TO_DISCOVER ? { paths: [], whole: false } : await foldersAt(table, depth);
  const all = unique([...known, ...stored.paths]).sort(compareText);
  const unlisted = listed ? all.filter((path) => !listed.has(path)) : [];
  const chosen = new Set([...recent.slice(0, MOST_PARTITIONS / 2), ...spread(unlisted, MOST_PARTITIONS / 4)]);
  const rest = spread(
    all.filter((path) => !chosen.has(path)),
    MOST_PARTITIONS - chosen.size,
  );
  const paths = [...chosen, ...rest].sort(compareText);
  const taken = new Set(paths);
  return { paths, others: all.filter((path) => !taken.has(path)), total: stored.whole || listed ? all.length : null };
}

const folderDepth = (path: string): number => (path === "" ? 0 : path.split("/").length);

async function foldersAt(table: Table, depth: number): Promise<{ paths: string[]; whole: boolean }> {
  let [paths, whole] = [[""], true];
  for (let level = 0; level < depth; level++) {
    whole &&= paths.length <= MOST_FOLDERS;
    paths = (await table.map(spread(paths, MOST_FOLDERS), (path) => foldersIn(table, path))).flat();
  }
  return { paths, whole };
}

async function foldersIn({ root }: Table, path: string): Promise<string[]> {
  const entries = (await (path === "" ? root : root?.folder(path))?.list()) ?? [];
  const folders = entries.filter(({ kind, name }) => kind === "folder" && !name.startsWith("."));
  return folders.map(({ name }) => (path === "" ? name : `${path}/${name}`));
}

/** Picks at most `most` items, evenly spaced from the first to the last. */
export function spread<T>(items: T[], most: number): T[] {
  if (items.length <= most) return items;
  return Array.from({ length: most }, (_, index) => items[Math.round((index * (items.length - 1)) / (most - 1))] as T);
}
