// Lists data folders once for all the checks on files, and keeps only a small tally of each.

import { compareText, groupBy, present } from "../../../core/collections.js";
import { lazy } from "../../../core/data.js";
import { InputError } from "../../../core/errors.js";
import { type MetadataListing, readMetadataListing, UnavailableError } from "../../../readers/hudi/metadata/files.js";
import { holdsData, type Instant, type Partition, type Table } from "../../../readers/hudi/table.js";
import { LiveFiles } from "../live-files.js";
import type { Coverage } from "../model.js";
import { earliestRetained, readRetention } from "../retention.js";
import { type ActiveTimeline, newestWithinBudget } from "../timeline.js";
import { type KnownWriter, SettingsReader } from "../writer.js";
import { makeOwnerTest } from "./ownership.js";
import { samplePartitions } from "./sample.js";
import { measureTable, type TableUse } from "./table-use.js";
import { type PartitionCounts, tallyPartition } from "./tally.js";

/** Partitions that are held in memory together, and looked up in the metadata table in one pass. */
const BATCH = 500;

export interface Survey {
  /** What the table's bytes are for. */
  use(): Promise<TableUse | null>;
  /** By partition. Empty when the input has no data folders. */
  tallies: PartitionCounts[];
  coverage: Coverage;
  /** Whether the tallies have been compared with the metadata table's listing. */
  compared: boolean;
  /** Set if the metadata table's listing cannot be read. */
  listingError: { message: string; damaged: boolean } | null;
}

export async function surveyStorage(timeline: ActiveTimeline, writer: KnownWriter, fullScan: boolean): Promise<Survey> {
  const { table, writes } = timeline;
  let listingError: Survey["listingError"] = null;
  const tolerate = (error: unknown): null => {
    if (!(error instanceof InputError)) throw error;
    listingError ??= { message: error.message, damaged: !(error instanceof UnavailableError) };
    return null;
  };
  const written = readWritten(table, fullScan ? writes : newestWithinBudget(writes));
  const [{ byPartition, times, live }, listing, isOwned, retention] = await Promise.all([
    written,
    readListingIfPresent(timeline).catch(tolerate),
    makeOwnerTest(
      timeline,
      written.then(({ times }) => times),
    ),
    readRetention(timeline, new SettingsReader(writer)),
  ]);
  const keeping = {
    savepoints: timeline.completed("savepoint").map(({ time }) => time),
    retainedFrom: earliestRetained(writes, retention)?.time ?? "",
    versions: retention.unit === "file version" ? retention.value : Infinity,
  };

  const known = [...byPartition.keys(), ...(listing?.partitions ?? [])];
  const sample =
    fullScan || known.length === 0
      ? null
      : await samplePartitions(table, [...byPartition.keys()], listing?.partitions ?? null);
  const tallies: PartitionCounts[] = [];
  let [hasData, folders] = [false, 0];
  const batches = sample
    ? [await table.map(sample.paths, (path) => table.partition(path))]
    : everyPartition(table, known);
  for await (const batch of batches) {
    const listed = await listing?.filesOf(batch.map(({ path }) => path)).catch(tolerate);
    for (const partition of batch) {
      const { path } = partition;
      hasData ||= holdsData(partition);
      folders++;
      if (!holdsData(partition) && !byPartition.has(path) && !listing?.partitions.has(path)) continue;
      const records = {
        written: byPartition.get(path) ?? [],
        listed: listed?.get(path) ?? null,
        isOwned,
        live,
        keeping,
      };
      tallies.push(await tallyPartition(table, writer, partition, records));
    }
  }
  const total = sample ? sample.total : folders;
  const listed = hasData ? tallies.sort((a, b) => compareText(a.partition, b.partition)) : [];
  const sources = {
    tallies: listed,
    unlisted: sample?.others ?? [],
    knowsAllPartitions: total !== null,
    listing,
    written: byPartition,
    commitsRead: times.size,
    retention,
    keeping,
  };
  return {
    use: lazy(() => measureTable(timeline, sources)),
    tallies: listed,
    coverage: {
      partitionsListed: tallies.length,
      partitions: total === null ? null : total - (folders - tallies.length),
      commitsRead: times.size,
      commits: writes.length,
    },
    compared: listing !== null && listingError === null,
    listingError,
  };
}

/**
 * Reads which files these writes made, grouped by partition with the most recently written partition first. It also
 * returns the times of the writes that could be read.
 */
async function readWritten(table: Table, writes: readonly Instant[]) {
  const live = new LiveFiles();
  const newestFirst = await table.map(writes.toReversed(), async (write) => {
    const commit = write.files.completed?.size === 0 ? null : await table.commit(write);
    return commit && { time: write.time, files: live.add(write.time, commit) };
  });
  // What an unreadable commit superseded is unknown, so nothing older can be called live.
  const read = newestFirst.slice(0, [...newestFirst, null].indexOf(null)).filter(present);
  const files = read.flatMap((write) => write.files);
  return {
    byPartition: groupBy(files, ({ partition }) => partition),
    times: new Set(read.map(({ time }) => time)),
    live,
  };
}

async function readListingIfPresent(timeline: ActiveTimeline): Promise<MetadataListing | null> {
  const metadata = timeline.table.hasContent && (await timeline.metadata());
  return metadata ? readMetadataListing(timeline.table, metadata) : null;
}

/**
 * Walks storage once, and yields its partitions in batches. At the end it adds, with no files, the known partitions
 * that storage lacks.
 */
async function* everyPartition(table: Table, known: string[]): AsyncIterable<Partition[]> {
  const unseen = new Set(known);
  let batch: Partition[] = [];
  for await (const partition of table.partitions()) {
    unseen.delete(partition.path);
    if (batch.push(partition) < BATCH) continue;
    yield batch;
    batch = [];
  }
  yield [...batch, ...[...unseen].map((path) => ({ path, marked: false, files: [] }))];
}
