// The records of a log's data blocks, each as the values of a few columns.
import { unique } from "../../../core/collections.js";
import { InputError } from "../../../core/errors.js";
import { asFields, asListOfFields, type Fields } from "../../../core/json.js";
import { memoryFile } from "../../../io/memory.js";
import type { Avro } from "../avro.js";
import type { LogBlock } from "../log-blocks.js";
import { openParquet } from "./parquet-file.js";
import { Decimal, longValue, type Scalar } from "./values.js";

/** Called for each record. The array is reused for the next record, and a column that the block lacks is `null`. */
type Visit = (values: readonly Scalar[]) => void;

/** The block's version and its count of records. */
const AVRO_BLOCK_PREFIX = 8;

export function visitAvroRecords({ content, header }: LogBlock, columns: string[], avro: Avro, visit: Visit): void {
  const schema = header.schema ?? "";
  const paths = columns.map((column) => column.split("."));
  const topFields = unique(paths.map(([top = ""]) => top));
  const pick = avro.fieldPicker(schema, topFields, content);
  const record: unknown = JSON.parse(schema);
  const getters = paths.map(([top = "", ...inner]) => {
    const slot = topFields.indexOf(top);
    const convert = converterFor([top, ...inner].reduce(typeOfField, record));
    return (fields: unknown[]): Scalar => {
      let value = fields[slot];
      for (const name of inner) value = asFields(value)[name];
      return value === undefined || value === null ? null : convert(value);
    };
  });
  const values: Scalar[] = columns.map(() => null);
  for (let left = content.readUInt32BE(4), at = AVRO_BLOCK_PREFIX; left > 0; left--) {
    const start = at + 4;
    at = start + content.readUInt32BE(at);
    if (at > content.length) throw new InputError("a record is longer than its block");
    const fields = pick(start, at);
    for (let index = 0; index < getters.length; index++) values[index] = getters[index]?.(fields) ?? null;
    visit(values);
  }
}

/** The Avro type of a record's field, without the `null` of an optional one. */
export function typeOfField(record: unknown, name: string): Fields {
  const { type } = asListOfFields(asFields(record).fields).find((field) => field.name === name) ?? {};
  const required = [type].flat().find((branch) => branch !== "null");
  return typeof required === "string" ? { type: required } : asFields(required);
}

function converterFor(schema: unknown): (value: unknown) => Scalar {
  const { type, logicalType, scale = 0 } = asFields(schema);
  if (logicalType === "decimal") return (value) => Decimal.ofBytes(value as Buffer, Number(scale));
  if (type === "long") return longValue;
  return (value) => (typeof value === "object" ? String(value) : (value as Scalar));
}

export async function visitParquetRecords({ content }: LogBlock, columns: string[], visit: Visit): Promise<void> {
  const { rowGroups } = await openParquet(memoryFile({ name: "", location: "", modified: null }, content));
  const values: Scalar[] = columns.map(() => null);
  for (const group of rowGroups) {
    const chunks = await Promise.all(columns.map((column) => group.column(column)));
    for (let row = 0; row < group.rows; row++) {
      for (let index = 0; index < chunks.length; index++) values[index] = chunks[index]?.valueAt(row) ?? null;
      visit(values);
    }
  }
}
