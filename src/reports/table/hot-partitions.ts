// Finds the partitions that a table's newest writes went to most.

import { compareText, groupBy, sum } from "../../core/collections.js";
import type { Bytes } from "../../core/units.js";
import { isCompletedWrite, isService, type Table } from "../../readers/hudi/table.js";

/** Hudi's own layout analyzer looks at this many of the newest commits. */
const COMMITS = 50;

export interface HotPartitions {
  /** The ingesting writes that were looked at: those among the newest 50. */
  commits: number;
  /** The partitions that they wrote to. */
  touched: number;
  /** Most bytes first. `share` is of the bytes that those writes wrote; `records` leaves out rows that were only copied. */
  partitions: { path: string; commits: number; bytes: Bytes; share: number; records: number }[];
}

export async function hotPartitions(table: Table, most: number): Promise<HotPartitions> {
  const writes = (await table.instants()).filter(
    (instant) => isCompletedWrite(instant) && !instant.requestedAs.endsWith("compaction"),
  );
  const perCommit = await table.map(writes.slice(-COMMITS), async (instant) => {
    const commit = await table.commit(instant);
    if (!commit || isService(commit)) return null;
    return [...groupBy(commit.stats, ({ partition }) => partition)].map(([path, stats]) => ({
      path,
      bytes: sum(stats, (stat) => stat.totalWriteBytes),
      records: sum(stats, (stat) => stat.numInserts + stat.numUpdateWrites + stat.numDeletes),
    }));
  });
  const ingests = perCommit.filter((touches) => touches !== null);
  const total = sum(ingests.flat(), ({ bytes }) => bytes);
  const partitions = [...groupBy(ingests.flat(), ({ path }) => path)].map(([path, touches]) => {
    const bytes = sum(touches, (touch) => touch.bytes);
    return {
      path,
      commits: touches.length,
      bytes,
      share: bytes && bytes / total,
      records: sum(touches, ({ records }) => records),
    };
  });
  partitions.sort((a, b) => b.bytes - a.bytes || compareText(a.path, b.path));
  return { commits: ingests.length, touched: partitions.length, partitions: partitions.slice(0, most) };
}
