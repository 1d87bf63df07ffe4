// One column of one Parquet row group. hyparquet decodes the pages; this file chooses which, and keeps plain keys as bytes.
import { crc32 } from "node:zlib";
import type { ColumnMetaData, SchemaTree } from "hyparquet";
import { parquetHeader, readPage } from "hyparquet/src/column.js";
import { DEFAULT_PARSERS } from "hyparquet/src/convert.js";
import { readRleBitPackedHybrid } from "hyparquet/src/encoding.js";
import { getMaxDefinitionLevel } from "hyparquet/src/schema.js";
import { InputError } from "../../../core/errors.js";
import { MIB } from "../../../core/units.js";
import { type KeyPage, pageOfKeys } from "./key-page.js";
import type { PageCodec } from "./parquet-codecs.js";
import { Decimal, type Scalar } from "./values.js";

/** Parquet's writers aim for 1 MiB and 20,000 rows. */
const MOST_PAGE_BYTES = 256 * MIB;
const MOST_PAGE_ROWS = 10_000_000;
const MOST_DECIMAL_SCALE = 38;

type PageHeader = ReturnType<typeof parquetHeader>;

export interface Page {
  header: PageHeader;
  packed: Buffer;
  /** Counted from the start of the row group. */
  firstRow: number;
  rows: number;
}

export const damagedParquet = (): InputError => new InputError("its Parquet content is cut off or damaged");
const readerOf = (bytes: Uint8Array) => ({
  view: new DataView(bytes.buffer, bytes.byteOffset, bytes.length),
  offset: 0,
});

export class ColumnChunk {
  readonly pages: Page[] = [];
  #dictionaryPage: Page | undefined;
  #dictionary: Scalar[] | undefined;
  #current: { firstRow: number; values: ArrayLike<Scalar> } = { firstRow: 0, values: [] };

  constructor(
    bytes: Buffer,
    rows: number,
    readonly metadata: ColumnMetaData,
    readonly schemaPath: SchemaTree[],
    readonly codec: PageCodec,
  ) {
    const reader = readerOf(bytes);
    for (let firstRow = 0; firstRow < rows; ) {
      const header = parquetHeader(reader);
      const { data_page_header, data_page_header_v2, dictionary_page_header, compressed_page_size } = header;
      const values = (data_page_header ?? data_page_header_v2 ?? dictionary_page_header)?.num_values ?? -1;
      const packed = bytes.subarray(reader.offset, reader.offset + compressed_page_size);
      const isSound =
        packed.length === compressed_page_size &&
        header.uncompressed_page_size <= MOST_PAGE_BYTES &&
        values >= 0 &&
        values <= Math.min(MOST_PAGE_ROWS, rows - firstRow);
      if (!isSound) throw damagedParquet();
      reader.offset += packed.length;
      const page = { header, packed, firstRow, rows: values };
      if (dictionary_page_header) this.#dictionaryPage = page;
      else {
        this.pages.push(page);
        firstRow += values;
      }
    }
  }

  /** Decodes only the page that holds the row, so ask for rows in order. */
  valueAt(row: number): Scalar {
    if (row < this.#current.firstRow || row >= this.#current.firstRow + this.#current.values.length) {
      const page = this.pages.find(({ firstRow, rows }) => row < firstRow + rows);
      if (!page) throw damagedParquet();
      this.#current = { firstRow: page.firstRow, values: this.#values(page) };
    }
    return this.#current.values[row - this.#current.firstRow] ?? null;
  }

  async keys(page: Page): Promise<KeyPage> {
    const { header, packed, rows } = page;
    if (header.data_page_header?.encoding !== "PLAIN" || this.metadata.type !== "BYTE_ARRAY" || this.#isDecimal) {
      return pageOfKeys(Array.from(this.#values(page), keyText));
    }
    this.#verify(page);
    const { unpack, unpackInBackground = unpack } = this.codec;
    const content = await unpackInBackground(packed, header.uncompressed_page_size);
    const bytes = Buffer.from(content.buffer, content.byteOffset, content.length);
    return (
      plainKeys(bytes, rows, getMaxDefinitionLevel(this.schemaPath)) ??
      pageOfKeys(Array.from(this.#values(page), keyText))
    );
  }

  /** Parquet's writers give each page a checksum. Gzip has one of its own. */
  #verify({ header: { crc }, packed }: Page): void {
    if (crc !== undefined && this.metadata.codec !== "GZIP" && (crc32(packed) | 0) !== crc) throw damagedParquet();
  }

  get #isDecimal(): boolean {
    return this.schemaPath.at(-1)?.element.converted_type === "DECIMAL";
  }

  #values(page: Page): ArrayLike<Scalar> {
    if (this.#dictionaryPage) this.#dictionary ??= this.#decode(this.#dictionaryPage).values;
    const { values, levels } = this.#decode(page);
    if (values.length === page.rows) return values;
    // A field inside a struct comes without its nulls.
    if (levels?.length !== page.rows) throw damagedParquet();
    const defined = getMaxDefinitionLevel(this.schemaPath);
    let next = 0;
    return Array.from(levels, (level) => (level === defined ? (values[next++] ?? null) : null));
  }

  #decode(page: Page): { values: Scalar[]; levels: ArrayLike<number> | undefined } {
    this.#verify(page);
    const { header, packed } = page;
    const { type, codec, path_in_schema: pathInSchema } = this.metadata;
    const { name, type_length, scale = 0 } = (this.schemaPath.at(-1) as SchemaTree).element;
    if (!(scale >= 0 && scale <= MOST_DECIMAL_SCALE)) throw damagedParquet();
    // Without the column's annotations, hyparquet leaves timestamps and decimals as they are stored, and loses no digit.
    const element = { name, type, ...(type_length && { type_length }) };
    const parsers = { ...DEFAULT_PARSERS, timestampFromNanoseconds: (nanoseconds: bigint) => nanoseconds / 1000n };
    const decoder = { pathInSchema, type, element, schemaPath: this.schemaPath, codec, parsers, utf8: false };
    const compressors = { [codec]: this.codec.unpack };
    const { data = [], definitionLevels } = readPage(
      readerOf(packed),
      header,
      { ...decoder, compressors },
      this.#dictionary,
      0,
    );
    const isDecimal = this.#isDecimal;
    // A dictionary's values were converted when it was read.
    const isReady =
      (!isDecimal && !type.endsWith("BYTE_ARRAY")) ||
      (header.data_page_header ?? header.data_page_header_v2)?.encoding.endsWith("_DICTIONARY");
    if (isReady) return { values: data as Scalar[], levels: definitionLevels };
    const values = Array.from<unknown, Scalar>(data, (value) => {
      if (value instanceof Uint8Array) {
        return isDecimal
          ? Decimal.ofBytes(value, scale)
          : Buffer.from(value.buffer, value.byteOffset, value.length).toString();
      }
      const isWholeNumber = typeof value === "number" || typeof value === "bigint";
      return isDecimal && isWholeNumber ? new Decimal(BigInt(value), scale) : (value as Scalar);
    });
    return { values, levels: definitionLevels };
  }
}

export function keyText(value: Scalar | undefined): string {
  if (value === null || value === undefined) throw new InputError("it has a row with no record key");
  return String(value);
}

/** A plain page has its definition levels, and then each value behind its length. `null` if a value is null. */
function plainKeys(bytes: Buffer, rows: number, definedLevel: number): KeyPage | null {
  const reader = readerOf(bytes);
  if (definedLevel > 0) {
    const levels = new Uint8Array(rows);
    readRleBitPackedHybrid(reader, 32 - Math.clz32(definedLevel), levels);
    for (let level = 0; level < definedLevel; level++) if (levels.includes(level)) return null;
  }
  const starts = new Uint32Array(rows);
  const ends = new Uint32Array(rows);
  let at = reader.offset;
  for (let row = 0; row < rows; row++) {
    starts[row] = at + 4;
    at += 4 + reader.view.getUint32(at, true);
    ends[row] = at;
  }
  if (at > bytes.length) throw damagedParquet();
  return { bytes, starts, ends };
}
