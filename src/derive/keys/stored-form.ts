// With one key field, ComplexKeyGenerator stores a key as `id:7` in some releases and as `7` in others.
// This tells which form a table holds, from the first keys of a few files.
import { compareText, present, unique } from "../../core/collections.js";
import { hasMetaColumns } from "../../readers/hudi/rows/columns.js";
import { keyAt } from "../../readers/hudi/rows/key-page.js";
import { RowReader } from "../../readers/hudi/rows/row-reader.js";
import { UnreadableFile } from "../../readers/hudi/rows/unreadable.js";
import type { FileSlice, Table } from "../../readers/hudi/table.js";
import { samplePartitions } from "../table/storage/sample.js";
import { activeTimeline } from "../table/timeline.js";

/** `named` has the field's name in front, and `bare` is the value alone. */
export type KeyEncoding = "named" | "bare";

export interface StoredKeyForms {
  /** Empty when no key could be read. */
  forms: KeyEncoding[];
  /** How many files gave keys. */
  files: number;
}

/** A change of form shows between old and new files, so half of these are the oldest and half the newest. */
const MOST_FILES = 8;

export async function sampleKeyForms(table: Table, field: string): Promise<StoredKeyForms> {
  if (!table.hasContent || !table.root || !hasMetaColumns(table.properties)) return { forms: [], files: 0 };
  const slices = await sampleSlices(table);
  const reader = await RowReader.open(table);
  const ofEachFile = (await table.map(slices, (slice) => formsIn(reader, slice, field))).filter(present);
  return { forms: unique(ofEachFile.flat()), files: ofEachFile.length };
}

async function sampleSlices(table: Table): Promise<FileSlice[]> {
  const lastWrite = (await activeTimeline(table)).writes.at(-1);
  const stats = (lastWrite && (await table.commit(lastWrite))?.stats) ?? [];
  const { paths } = await samplePartitions(table, unique(stats.map(({ partition }) => partition)), null);
  const groups = await table.map(paths, async (path) => table.fileGroups(await table.partition(path)));
  const slices = groups
    .flat()
    .flatMap(({ latest }) => latest ?? [])
    .sort((a, b) => compareText(a.time, b.time));
  return unique([...slices.slice(0, MOST_FILES / 2), ...slices.slice(-MOST_FILES / 2)]);
}

async function formsIn(reader: RowReader, slice: FileSlice, field: string): Promise<KeyEncoding[] | null> {
  try {
    for await (const { keys } of reader.liveKeys(slice.base ? { ...slice, logs: [] } : slice)) {
      const formAt = (index: number): KeyEncoding => (keyAt(keys, index).startsWith(`${field}:`) ? "named" : "bare");
      if (keys.starts.length > 0) return unique(Array.from(keys.starts.keys(), formAt));
    }
  } catch (error) {
    if (!(error instanceof UnreadableFile)) throw error;
  }
  return null;
}
