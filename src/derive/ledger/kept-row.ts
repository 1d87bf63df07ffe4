// Finds an example for a write whose updates lost to the rows of a base file.
import { baseRows } from "../../readers/hudi/rows/base-rows.js";
import type { RowReader } from "../../readers/hudi/rows/row-reader.js";
import { UnreadableFile } from "../../readers/hudi/rows/unreadable.js";
import { compareOrdering, type Ordering } from "../../readers/hudi/rows/values.js";
import type { DataFile, Table } from "../../readers/hudi/table.js";
import type { Snapshot } from "../keys/snapshot.js";
import { Writes } from "../keys/writes.js";

/**
 * The ordering value of a row that the commit left unchanged, in a file where some of its updates lost. Hudi does not
 * store which ones lost, so this takes the highest such value, which is the hardest to beat. Returns `null` if no such
 * file can be read.
 */
export async function keptOrdering(
  commit: string,
  table: Table,
  { slices }: Snapshot,
  reader: RowReader,
): Promise<Ordering> {
  const writes = new Writes(table);
  for (const { group } of slices) {
    const base = group.slices.find(({ time }) => time === commit)?.base;
    if (base && (await writes.updatesSentTo(commit, group)).lost > 0) return highestUnchanged(base, reader);
  }
  return null;
}

async function highestUnchanged(base: DataFile, { columns }: RowReader): Promise<Ordering> {
  let highest: Ordering = null;
  try {
    for await (const rows of baseRows(base, columns, { withCommits: true, withOrdering: true })) {
      for (const index of rows.keys.starts.keys()) {
        const [commit, ordering] = [rows.commitAt(index), rows.orderingAt(index)];
        if (commit !== null && commit < base.time && compareOrdering(ordering, highest) > 0) highest = ordering;
      }
    }
  } catch (error) {
    if (!(error instanceof UnreadableFile)) throw error;
  }
  return highest;
}
