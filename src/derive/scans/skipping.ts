// How much of what a scan read it needed, and what statistics and indexes did for it.
import type { Millis } from "../../core/units.js";
import type { AnalysedScan } from "./model.js";
import { countFiles } from "./partitions.js";
import { isComparison, type Predicate } from "./predicates.js";

export const COLUMN_STATS = "column_stats";
export const RECORD_INDEX = "record_index";
export const KEY_COLUMN = "_hoodie_record_key";

/** The functions that keep the order of values, so that Hudi can apply them to a file's least and greatest. */
const KEEPS_ORDER =
  /^(?:startswith|cast|date_format|date_add|date_sub|datediff|from_unixtime|(?:from|to)_utc_timestamp|to_date|to_timestamp|to_unix_timestamp|lower|upper|exp|expm1|ln|log(?:10|1p|2)?|shift(?:left|right))$/i;

export const canUseStatistics = ({ functions }: Predicate): boolean =>
  functions.every((name) => KEEPS_ORDER.test(name));

/** An incremental query finds its files in commits, and a time travel reads files that the table may no longer show. */
export const readsCurrentFiles = ({ scan }: AnalysedScan): boolean =>
  scan.kind === "snapshot" || scan.kind === "read-optimized";

export const hasIndex = ({ table }: AnalysedScan, name: string): boolean =>
  table?.properties.metadataPartitions.includes(name) ?? false;

/** The comparisons on columns that are stored in the files. */
export const dataComparisons = ({ predicates, partitionColumns }: AnalysedScan): Predicate[] =>
  predicates.filter((each) => isComparison(each) && !partitionColumns?.includes(each.columns[0] ?? ""));

/** The share of the rows in the files read that the query kept. Parquet's own filters can hide the others from Spark. */
export function keptShare({ scan: { read, keptRows, inTable } }: AnalysedScan): number | null {
  const inFiles = inTable?.rows && inTable.bytes && read.bytes ? (inTable.rows * read.bytes) / inTable.bytes : 0;
  const rows = Math.max(read.rows ?? 0, inFiles);
  const mayBeHidden = inFiles === 0 && keptRows === read.rows;
  return keptRows === null || rows === 0 || mayBeHidden ? null : keptRows / rows;
}

/** The share of the files in the partitions that it selected which the scan did not read. `null` where it is not known. */
export function skippedShare({ selected, scan: { read } }: AnalysedScan): number | null {
  return selected && read.files !== null ? Math.max(1 - read.files / countFiles(selected), 0) : null;
}

/** The files that would hold the rows which the scan kept, if those rows lay together. */
export const filesNeeded = (analysed: AnalysedScan): number =>
  Math.max(Math.ceil((analysed.scan.read.files ?? 0) * (keptShare(analysed) ?? 1)), 1);

/** The time to gain if the scan read only so many of its files. */
export const gainWithFiles = ({ scan }: AnalysedScan, files: number): Millis =>
  scan.readMs * Math.max(1 - files / (scan.read.files || 1), 0);

/** Before Hudi 1.0 a table does not record which columns have statistics, and only a lookup shows it. */
export function hasStatistics(analysed: AnalysedScan, column: string): boolean | null {
  const { table, consulted } = analysed;
  if (consulted.empty.includes(column)) return false;
  if (table && !hasIndex(analysed, COLUMN_STATS)) return consulted.columns.includes(column);
  const listed = table?.indexes.find(({ name }) => name === COLUMN_STATS)?.columns;
  return listed ? listed.includes(column) : consulted.columns.includes(column) || null;
}

/** Hudi cannot skip a file that has no statistics, as those written before a column was added to them may not. */
export const mostFilesLackStatistics = ({ consulted, scan }: AnalysedScan): boolean =>
  consulted.files !== null && 2 * consulted.files < (scan.read.files ?? 0);

/** The columns and the number of keys, for a scan whose filter gives every field of the record key. */
export function keyLookup({ predicates, table }: AnalysedScan): { columns: string[]; keys: number } | null {
  const valuesOf = (column: string): number =>
    predicates.find(({ test, columns, functions }) => test === "=" && columns[0] === column && functions.length === 0)
      ?.values.length ?? 0;
  for (const columns of [[KEY_COLUMN], table?.properties.recordKeyFields ?? []]) {
    const keys = columns.reduce((product, column) => product * valuesOf(column), 1);
    if (columns.length > 0 && keys > 0) return { columns, keys };
  }
  return null;
}
