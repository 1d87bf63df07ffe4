// The layout 2 history: Parquet files with one row for each completed instant, named by a manifest.
import type { AsyncBuffer } from "hyparquet";
import { maxBy } from "../../core/collections.js";
import { InputError } from "../../core/errors.js";
import { asListOfFields, asNonEmptyString, type Fields } from "../../core/json.js";
import { MIB } from "../../core/units.js";
import type { File } from "../../io/entry.js";
import { readWhole } from "../../io/memory.js";
import type { Reader } from "./reader.js";
import { decodeRecord, readRecord } from "./records.js";
import { pageCodec } from "./rows/parquet-codecs.js";
import { type ArchivedTransition, parseAction } from "./timeline.js";

const MANIFEST_NAME = /^manifest_(\d+)$/;
/** The oldest and newest requested times in the file, and its level. */
const HISTORY_NAME = /^\d+_(\d+)_\d+\.parquet$/;
/** A file up to this size costs one request. Of a larger one, only the columns that are asked for are read. */
const READ_WHOLE = MIB;
/** How many decoded row groups are kept in memory at one time. */
const KEPT_GROUPS = 2;

/**
 * The history's current files that can hold instants from `since` on, or `null` if the folder has no manifest. Files
 * that were superseded stay on storage for a while, and are left out.
 */
export async function currentHistoryFiles(files: File[], reader: Reader, since: string): Promise<File[] | null> {
  const manifests = files.filter((file) => MANIFEST_NAME.test(file.name));
  const newest = maxBy(manifests, (file) => Number(MANIFEST_NAME.exec(file.name)?.[1]));
  if (!newest) return null;
  const versionFile = files.find((file) => file.name === "_version_");
  const version =
    versionFile && (await reader.attempt(versionFile, async (file) => String(await readWhole(file, MIB)).trim()));
  const manifest = manifests.find((file) => file.name === `manifest_${version}`) ?? newest;
  const listed = await reader.attempt(manifest, (file) => readRecord(file, reader.avro));
  const byName = new Map(files.map((file) => [file.name, file]));
  const names = listed
    ? asListOfFields(listed.files).map(({ fileName }) => asNonEmptyString(fileName) ?? "")
    : [...byName.keys()];
  return names
    .filter((name) => HISTORY_NAME.test(name) && (HISTORY_NAME.exec(name)?.[1] ?? "") >= since)
    .flatMap((name) => {
      if (!byName.has(name)) reader.warn(`${manifest.location} names ${name}, which is missing`);
      return byName.get(name) ?? [];
    });
}

export async function readLsmFile(file: File, reader: Reader, kept: RowGroupCache): Promise<ArchivedTransition[]> {
  const entries = await reader.attempt(file, async () => {
    const groups = await openRowGroups(file);
    const found: ArchivedTransition[][] = [];
    for (const group of groups) {
      const rows = await group(["instantTime", "completionTime", "action"]);
      const load = (row: number, column: string) => (): Promise<Fields | null> =>
        reader.attempt(file, async () =>
          decodeRecord(bufferOrEmpty((await kept.content(group))[row]?.[column]), reader.avro),
        );
      found.push(rows.flatMap((row, index) => parseHistoryRow(row, load(index, "plan"), load(index, "metadata"))));
    }
    return found.flat();
  });
  return entries ?? [];
}

type RowGroup = (columns: string[]) => Promise<Fields[]>;

/**
 * Caches the content of the row groups that were read last. Callers go through instants in order, so they also go
 * through the groups in order.
 */
export class RowGroupCache {
  #kept: [RowGroup, Promise<Fields[]>][] = [];

  content(group: RowGroup): Promise<Fields[]> {
    const known = this.#kept.find(([each]) => each === group);
    if (known) return known[1];
    const rows = group(["metadata", "plan"]);
    this.#kept = [[group, rows], ...this.#kept.slice(0, KEPT_GROUPS - 1)];
    return rows;
  }
}

function parseHistoryRow(
  row: Fields,
  requested: () => Promise<Fields | null>,
  completed: typeof requested,
): ArchivedTransition[] {
  const [time, completionTime, name] = [row.instantTime, row.completionTime, row.action].map(textIn);
  const action = parseAction(name);
  if (!time || !action) return [];
  return [
    { time, action, state: "completed", completionTime: completionTime ?? null, content: { requested, completed } },
  ];
}

const textIn = (value: unknown): string | null =>
  asNonEmptyString(value instanceof Uint8Array ? String(bufferOrEmpty(value)) : value);

function bufferOrEmpty(value: unknown): Buffer {
  return value instanceof Uint8Array ? Buffer.from(value.buffer, value.byteOffset, value.length) : Buffer.alloc(0);
}

async function openRowGroups(file: File): Promise<RowGroup[]> {
  const { parquetMetadataAsync, parquetReadObjects } = await import("hyparquet");
  const source = await parquetSource(file);
  const metadata = await parquetMetadataAsync(source);
  const codec = metadata.row_groups[0]?.columns[0]?.meta_data?.codec ?? "UNCOMPRESSED";
  const compressors = { [codec]: (await pageCodec(codec)).unpack };
  let next = 0;
  return metadata.row_groups.map((group) => {
    const rowStart = next;
    next += Number(group.num_rows);
    const options = { file: source, metadata, compressors, rowStart, rowEnd: next, utf8: false };
    if (!(next - rowStart <= source.byteLength)) throw new InputError("it claims more rows than it has bytes");
    return (columns) => parquetReadObjects({ ...options, columns });
  });
}

async function parquetSource(file: File): Promise<AsyncBuffer> {
  const read = async (start: number, end: number): Promise<ArrayBuffer> =>
    new Uint8Array(await file.read({ start, end })).buffer;
  const byteLength = file.size ?? 0;
  if (byteLength <= READ_WHOLE) return read(0, byteLength);
  return { byteLength, slice: (start, end = byteLength) => read(start, end) };
}
