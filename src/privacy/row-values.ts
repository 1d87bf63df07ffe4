// Recognises the places in a message that hold a value from a row, such as a record key or a literal in a filter. What
// stands there becomes a token, even if it is spelled like a column, a type, an instant or a version.
import type { Names } from "./names.js";
import { hasPublicShape, isPublicClass, isPublicWord } from "./vocabulary.js";

/** The ways in which Hudi and Spark say that there is no value, and a masked secret. */
const NO_VALUE = /^(?:|null|NULL|__null__|__empty__|\*{8})$/;

export function redactRowValue(names: Names, value: string): string {
  if (NO_VALUE.test(value) || names.isToken(value)) return value;
  // A record key of several columns is written as `column:value,column:value`.
  const [, column, rest = ""] = /^(\w{1,128}):(.+)$/.exec(value) ?? [];
  if (column && names.isKept(column)) return `${column}:${redactRowValue(names, rest)}`;
  const isPublicElsewhere = names.isKept(value) || /^(?:-?[01]|true|false)$/.test(value);
  return isPublicElsewhere ? names.tokenHereOnly("value", value) : names.token("value", value);
}

/** Whether a name is that of a setting, or of a field in a schema or in one of Hudi's objects, and so not a column's. */
export function isFieldOfCode(names: Names, name: string): boolean {
  if (/^(?:spark|hoodie|fs)\.|^_hoodie_(?:commit|file)/.test(name)) return true;
  const isJavaField = /[a-z][A-Z]/.test(name) && isPublicWord(name) && !/key$/i.test(name);
  return !names.isKept(name) && (isJavaField || /^(?:name|type|action|state|timestamp)$/.test(name));
}

/** Whether the text before a quote says that a row's value follows, as `The value ` and `city = ` do. */
export function introducesRowValue(names: Names, before: string): boolean {
  const field = /([\w.]+)['`]? ?[=<>]=? ?$/.exec(before)?.[1];
  if (field !== undefined) return !isFieldOfCode(names, field);
  return /\b(?:value:?|literal|entry|map key|parse|Text|format:|LIKE|DATE|TIMESTAMP) ?$/.test(before);
}

/** Hudi prints lists of columns, instants and files as Spark prints a row, but a row seldom holds nothing else. */
export const isListOfNames = (names: Names, cells: string[]): boolean =>
  cells.every((cell) => names.isKept(cell) || /^_hoodie_|\//.test(cell) || hasPublicShape(cell) || isPublicClass(cell));

/** An assignment or a comparison. In a plan the sign starts with the column's id, as in `#12 = `. */
export interface Assignment {
  key: string;
  sign: string;
  value: string;
}

export const assignsToColumn = (names: Names, { key, sign }: Assignment): boolean =>
  sign.startsWith("#") || (names.isKept(key) && !key.includes("."));

export function assignsRowValue(names: Names, assignment: Assignment): boolean {
  const { key, sign, value } = assignment;
  if (/^record_?key$/i.test(key)) return true;
  const isAnotherColumn = /^\w+#\d+L?$|^[A-Za-z_]\w*\.[A-Za-z_]/.test(value);
  // Parquet compares two fields as `optional int32 miles != optional int64 miles`.
  const isParquetField = sign === " != " && /^(?:optional|required|repeated)$/.test(value);
  return assignsToColumn(names, assignment) && sign !== " -> " && !isAnotherColumn && !isParquetField;
}
