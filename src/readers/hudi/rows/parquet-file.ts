// A Parquet base file or log block, of which only the footer and the columns that are asked for are read.
import { type FileMetaData, parquetMetadata, type RowGroup as StoredRowGroup } from "hyparquet";
import { getSchemaPath } from "hyparquet/src/schema.js";
import { InputError } from "../../../core/errors.js";
import { size } from "../../../core/format.js";
import { type Bytes, GIB, KIB, MIB } from "../../../core/units.js";
import type { File } from "../../../io/entry.js";
import { pageCodec } from "./parquet-codecs.js";
import { ColumnChunk, damagedParquet } from "./parquet-column.js";

/** Hudi's footers hold a bloom filter of about 430 kB. One request then brings the footer, or all of a small file. */
const FIRST_READ: Bytes = 512 * KIB;
const MOST_FOOTER_BYTES: Bytes = 256 * MIB;
const MOST_COLUMN_BYTES: Bytes = GIB;
/** The footer's length and the magic. */
const TRAILER: Bytes = 8;

export interface RowGroup {
  /** Counted from the start of the file. */
  firstRow: number;
  rows: number;
  /** `null` if the file has no such column. A field of a struct is named with dots. */
  column(name: string): Promise<ColumnChunk | null>;
  /** The lowest and highest value of a text column, where the writer noted them. */
  bounds(name: string): [lowest: string, highest: string] | null;
}

export interface ParquetFile {
  rowGroups: RowGroup[];
  /** The writer's own entries in the footer. */
  properties: Map<string, string | undefined>;
}

type ReadRange = (start: number, length: number) => Promise<Buffer>;

export async function openParquet(file: File): Promise<ParquetFile> {
  const fileSize = file.size ?? 0;
  const tailStart = Math.max(0, fileSize - FIRST_READ);
  const tail = await file.read({ start: tailStart, end: fileSize });
  if (tail.length < TRAILER || tail.toString("latin1", tail.length - 4) !== "PAR1") {
    throw new InputError("it does not end as a Parquet file does, so it is cut off, encrypted or not Parquet");
  }
  const read: ReadRange = async (start, length) => {
    const end = start + length;
    if (!(start >= 0 && length >= 0 && end <= fileSize)) throw damagedParquet();
    return start >= tailStart ? tail.subarray(start - tailStart, end - tailStart) : file.read({ start, end });
  };
  const footerLength = tail.readUInt32LE(tail.length - TRAILER) + TRAILER;
  if (footerLength > MOST_FOOTER_BYTES) throw damagedParquet();
  const metadata = parquetMetadata(new Uint8Array(await read(fileSize - footerLength, footerLength)).buffer);
  let nextRow = 0;
  const rowGroups = metadata.row_groups.map((stored) => {
    const group = openRowGroup(stored, nextRow, metadata, read);
    nextRow += group.rows;
    return group;
  });
  if (nextRow !== Number(metadata.num_rows)) throw damagedParquet();
  return { rowGroups, properties: new Map(metadata.key_value_metadata?.map(({ key, value }) => [key, value])) };
}

function openRowGroup(stored: StoredRowGroup, firstRow: number, { schema }: FileMetaData, read: ReadRange): RowGroup {
  const rows = Number(stored.num_rows);
  const find = (name: string) =>
    stored.columns.find(({ meta_data }) => meta_data?.path_in_schema.join(".") === name)?.meta_data;
  return {
    firstRow,
    rows,
    async column(name) {
      const column = find(name);
      if (!column) return null;
      const length = Number(column.total_compressed_size);
      if (length > MOST_COLUMN_BYTES) {
        throw new InputError(`one row group has more than ${size(MOST_COLUMN_BYTES)} of the column ${name}`);
      }
      const codec = await pageCodec(column.codec);
      const bytes = await read(Number(column.dictionary_page_offset || column.data_page_offset), length);
      return new ColumnChunk(bytes, rows, column, getSchemaPath(schema, column.path_in_schema), codec);
    },
    bounds(name) {
      const { min_value: lowest, max_value: highest } = find(name)?.statistics ?? {};
      return typeof lowest === "string" && typeof highest === "string" ? [lowest, highest] : null;
    },
  };
}
