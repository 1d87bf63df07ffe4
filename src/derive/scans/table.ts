// The files of a table as they stood when a query ran.
import { memoize, present, sum } from "../../core/collections.js";
import { InputError } from "../../core/errors.js";
import type { EpochMs } from "../../core/units.js";
import { ListedFile } from "../../io/listing.js";
import { partitionOf } from "../../readers/hudi/data-files.js";
import { readIndexDefinitions } from "../../readers/hudi/index-definitions.js";
import { readMetadataListing } from "../../readers/hudi/metadata/files.js";
import type { FileGroup, FileSlice, Instant, Partition } from "../../readers/hudi/model.js";
import type { Table } from "../../readers/hudi/table.js";
import { committedPartitions } from "../table/live-files.js";
import { readHistory } from "../table/read-history.js";
import { activeTimeline } from "../table/timeline.js";
import type { LivePartition, ScannedSlice, ScannedTable } from "./model.js";

/** Reads the table once. The function that it returns gives its state at a time, or `null` where that is not known. */
export async function readTableStates(table: Table): Promise<(time: EpochMs) => ScannedTable | null> {
  const { location, properties } = table;
  const [listed, { writes }, { baseFiles }, indexes, clock] = await Promise.all([
    listPartitions(table),
    activeTimeline(table),
    readHistory(table),
    readIndexDefinitions(table),
    table.clock(),
  ]);
  const grouped = await table.map(listed, async (partition) => ({
    values: partitionValues(partition.path, properties.partitionFields),
    groups: await table.fileGroups(partition),
  }));
  const rowsPerByte = sum(baseFiles, ({ records }) => records) / sum(baseFiles, ({ bytes }) => bytes) || null;

  const stateAfter = memoize((commits: number): ScannedTable | null => {
    const done = commits === writes.length ? null : writes.slice(0, commits);
    const partitions = grouped
      .map(
        ({ values, groups }): LivePartition => ({
          values,
          slices: groups.map((group) => sliceRead(group, done)).filter(present),
        }),
      )
      .filter(({ slices }) => slices.length > 0);
    return partitions.length > 0 ? { location, properties, partitions, rowsPerByte, indexes } : null;
  });
  return (time) => {
    // With the writer's time zone unknown, commits cannot be told from those that came after the query.
    const later = clock.basis === "assumed" ? -1 : writes.findIndex(({ start, end }) => (end ?? start ?? 0) > time);
    return stateAfter(later < 0 ? writes.length : later);
  };
}

/** From the metadata table, or else from storage, or else from the commits. */
async function listPartitions(table: Table): Promise<Partition[]> {
  const partitions = await listedByMetadata(table);
  if (partitions.length === 0 && table.root)
    for await (const partition of table.partitions()) partitions.push(partition);
  return partitions.some(({ files }) => files.length > 0) ? partitions : committedPartitions(table);
}

async function listedByMetadata(table: Table): Promise<Partition[]> {
  const metadata = table.properties.metadataPartitions.includes("files") ? await table.metadataTable() : null;
  try {
    const listing = metadata && (await readMetadataListing(table, metadata));
    return Array.from((await listing?.filesOf([...listing.partitions])) ?? [], ([path, files]) =>
      partitionOf(
        path,
        Array.from(files, ([name, bytes]) => new ListedFile(name, bytes, null)),
      ),
    );
  } catch (error) {
    // The table's history has met the same fault, and has put it among the table's warnings.
    if (error instanceof InputError) return [];
    throw error;
  }
}

/** `done` has the commits that the query could see, or is `null` when it saw them all. */
function sliceRead(group: FileGroup, done: Instant[] | null): ScannedSlice | null {
  const slice = done === null ? group.latest : earlierSlice(group, done);
  return (
    slice && {
      baseBytes: slice.base?.file.size ?? 0,
      logBytes: sum(slice.logs, ({ file }) => file.size ?? 0),
      logFiles: slice.logs.length,
    }
  );
}

function earlierSlice({ slices, replacedBy }: FileGroup, done: Instant[]): FileSlice | null {
  const last = done.at(-1)?.time ?? "";
  const slice = replacedBy !== null && replacedBy <= last ? undefined : slices.find(({ time }) => time <= last);
  if (!slice || slice.logs.length === 0) return slice ?? null;
  // Up to table version 6 a log's name has the time of its slice, so the commits can only say how many there were at most.
  const most = done.filter(({ time, action }) => action === "deltacommit" && time >= slice.time).length;
  return { ...slice, logs: slice.logs.filter(({ time }) => time <= last).slice(0, most) };
}

/** A table with one partition field may spread its value over several folders, as in `2026/12/05`. */
function partitionValues(path: string, fields: string[]): Map<string, string> {
  const folders = fields.length === 1 ? [path] : path.split("/");
  if (folders.length !== fields.length) return new Map();
  return new Map(
    fields.map((field, at) => {
      const folder = folders[at] as string;
      return [field, folder.startsWith(`${field}=`) ? folder.slice(field.length + 1) : folder];
    }),
  );
}
