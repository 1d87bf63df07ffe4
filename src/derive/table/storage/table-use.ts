// Totals the use of storage over a whole table, from as few listings as will do.
import { InputError } from "../../../core/errors.js";
import type { MetadataListing } from "../../../readers/hudi/metadata/files.js";
import type { Table } from "../../../readers/hudi/table.js";
import type { WrittenFile } from "../live-files.js";
import type { Retention } from "../retention.js";
import type { ActiveTimeline } from "../timeline.js";
import { spread } from "./sample.js";
import { listedGroups, type PartitionCounts } from "./tally.js";
import { measureUse, type RetentionBounds, type StorageUse, totalUse } from "./usage.js";

/** This many of the partitions that were not listed are looked up in the metadata table. */
const MOST_LOOKED_UP = 400;

export interface TableUse extends StorageUse {
  /** `records` when the input has no data folders, so that the files are those that Hudi's own records name. */
  source: "storage" | "records";
  /** Whether the figures were scaled up from a sample of the partitions. */
  isEstimate: boolean;
  /** What `overdueBytes` was measured against. */
  retention: Retention;
}

/** What a survey of the table has read. */
export interface UseSources {
  tallies: PartitionCounts[];
  /** The partitions that are known and were not listed. */
  unlisted: string[];
  knowsAllPartitions: boolean;
  listing: MetadataListing | null;
  /** The files of the commits that were read, by partition. */
  written: Map<string, WrittenFile[]>;
  commitsRead: number;
  retention: Retention;
  keeping: RetentionBounds;
}

type WeightedUse = { use: StorageUse; weight: number };

/** `null` when the input has no data folders, and its records do not name every file either. */
export async function measureTable(timeline: ActiveTimeline, sources: UseSources): Promise<TableUse | null> {
  const { tallies, listing, retention, keeping } = sources;
  const hasData = tallies.length > 0;
  const unlisted = hasData ? sources.unlisted : [...(listing?.partitions ?? [])];
  const lookedUp = listing && unlisted.length > 0 ? await lookUp(timeline.table, listing, unlisted, keeping) : null;
  const rest = lookedUp ?? (hasData ? extrapolateFromListed(sources) : await fromCommits(timeline, sources));
  if (!rest) return null;
  return {
    ...totalUse([...tallies.map(({ use }) => ({ use, weight: 1 })), ...rest]),
    source: hasData ? "storage" : "records",
    isEstimate: (hasData && !sources.knowsAllPartitions) || unlisted.length > (lookedUp ? MOST_LOOKED_UP : 0),
    retention,
  };
}

function measureNamed(
  table: Table,
  partitions: Map<string, Map<string, number>>,
  keeping: RetentionBounds,
  weight = 1,
) {
  return table.map([...partitions], async ([path, files]): Promise<WeightedUse> => {
    return { use: measureUse(await listedGroups(table, path, files), keeping), weight };
  });
}

/** The metadata table has the names and sizes of all committed files. */
async function lookUp(table: Table, listing: MetadataListing, paths: string[], keeping: RetentionBounds) {
  const chosen = spread(paths, MOST_LOOKED_UP);
  try {
    return await measureNamed(table, await listing.filesOf(chosen), keeping, paths.length / chosen.length);
  } catch (error) {
    if (error instanceof InputError) return null;
    throw error;
  }
}

/**
 * Without a metadata table, the partitions that were not listed are assumed to be like those that were. Recently
 * written partitions are not typical, so they are left out of that estimate.
 */
function extrapolateFromListed({ tallies, unlisted, written }: UseSources): WeightedUse[] {
  const quiet = tallies.filter(({ partition }) => !written.has(partition));
  const typical = quiet.length > 0 ? quiet : tallies;
  return typical.map(({ use }) => ({ use, weight: unlisted.length / typical.length }));
}

/** While nothing has been archived, the files are those that the commits wrote and the cleans have not deleted. */
async function fromCommits(
  { table, writes, completed }: ActiveTimeline,
  { written, commitsRead, keeping }: UseSources,
) {
  if (commitsRead === 0 || commitsRead < writes.length || (await table.archivedInstants()).length > 0) return null;
  const cleans = await table.map(completed("clean"), (clean) => table.result(clean));
  const sizes = new Map(
    Array.from(written, ([path, files]) => [path, new Map(files.toReversed().map(({ name, bytes }) => [name, bytes]))]),
  );
  for (const clean of cleans) {
    if (clean?.kind !== "clean") return null;
    for (const { partition, name } of clean.deleted) sizes.get(partition)?.delete(name);
  }
  return measureNamed(table, sizes, keeping);
}
