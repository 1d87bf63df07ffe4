// Decides which moment the ages of a table's instants are measured to.

import { maxBy, present } from "../../core/collections.js";
import type { EpochMs } from "../../core/units.js";
import { type Instant, isCompletedWrite, parseDataFileName, type Table } from "../../readers/hudi/table.js";
import type { AsOf } from "./model.js";

/**
 * Returns the present for a live table, and the time of the last activity for a copy. A copy never changes, so a write
 * that was running when it was taken would look dead if it were judged by the present time.
 */
export async function findReferenceTime(table: Table, now: EpochMs | undefined): Promise<AsOf> {
  const [instants, { trustsModified }] = await Promise.all([table.instants(), table.clock()]);
  if (now !== undefined && trustsModified && (await isInPlace(table, instants).catch(() => false)))
    return { time: now, basis: "now" };
  const times = instants.map((instant) => lastTouched(instant, trustsModified)).filter(present);
  return { time: maxBy(times, (time) => time) ?? null, basis: "last-activity" };
}

export function lastTouched({ files, start, end }: Instant, trustsModified: boolean): EpochMs | null {
  const newest = files.completed ?? files.inflight ?? files.requested;
  return end ?? (trustsModified ? newest?.modified : null) ?? start;
}

/**
 * Whether this looks like the live table, and not a listing, an archive, or a `.hoodie` folder without its data. A copy
 * that was uploaded to S3 has lost its modification times, which the caller has already checked.
 */
async function isInPlace({ root, hasContent }: Table, instants: Instant[]): Promise<boolean> {
  if (!root || !hasContent) return false;
  if (root.remote) return true;
  for await (const batch of root.walk({ skip: ".hoodie" })) {
    const data = batch.find(({ file }) => file.name.startsWith(".hoodie_partition") || parseDataFileName(file.name));
    if (data) return data.file.localPath !== undefined;
  }
  // Until its first commit, `.hoodie` may be all that a table has.
  return !instants.some(isCompletedWrite) && instants.some(({ files }) => files.requested?.localPath);
}
