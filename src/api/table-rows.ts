// The calls that open a table's data files.
import { InputError } from "../core/errors.js";
import { MIB } from "../core/units.js";
import { analyseKeys } from "../derive/keys/duplicates.js";
import { analyseQueryResult } from "../derive/keys/query-result.js";
import type { KeyScope } from "../derive/keys/snapshot.js";
import { readWhole } from "../io/memory.js";
import { type OpenOptions, open } from "../io/open.js";
import { decodeText } from "../io/text.js";
import { libraryCall } from "../privacy/exit.js";
import { openTable } from "../readers/hudi/table.js";
import { type DuplicatesQueryReport, duplicatesQueryReport } from "../reports/table/duplicates/query.js";
import { type DuplicatesReport, duplicatesReport } from "../reports/table/duplicates/report.js";
import { type RecordReport, recordReport } from "../reports/table/record/report.js";
import { DUPLICATE_RULES } from "../rules/duplicates/index.js";
import type { Overrides } from "../rules/rule.js";
import { refuseUnknownThresholds } from "../rules/thresholds.js";

export type { DuplicatesQueryReport, DuplicatesReport, RecordReport };

export interface TableDuplicatesOptions extends OpenOptions, KeyScope {
  /** A file with the output of `tableDuplicatesQuery`'s SQL. With it, no data file is opened. */
  result?: string | undefined;
  thresholds?: Overrides | undefined;
}

export interface TableRecordOptions extends OpenOptions, Pick<KeyScope, "partitions"> {}

/** Counts the keys of a snapshot query, and gives the cause of those that repeat, what stops new ones, and a repair. */
export const tableDuplicates = libraryCall(async function tableDuplicates(
  location: string,
  options: TableDuplicatesOptions = {},
): Promise<DuplicatesReport> {
  refuseUnknownThresholds(options.thresholds, DUPLICATE_RULES);
  const table = await openTable(await open(location, { ...options, readsRows: options.result === undefined }));
  const analysis =
    options.result === undefined
      ? analyseKeys(table, options)
      : analyseQueryResult(table, await textAt(options.result, options));
  return duplicatesReport(await analysis, options.thresholds);
});

/** The same count as Spark SQL, for a table that is too large for one machine. It needs only the table's `.hoodie` folder. */
export const tableDuplicatesQuery = libraryCall(async function tableDuplicatesQuery(
  location: string,
  options: OpenOptions = {},
): Promise<DuplicatesQueryReport> {
  return duplicatesQueryReport(await openTable(await open(location, options)));
});

/** The life of one record. `key` is as Hudi stores it (`id:42,region:eu`), or as one would type it (`region=eu,id=42` or `42,eu`). */
export const tableRecord = libraryCall(async function tableRecord(
  location: string,
  key: string,
  options: TableRecordOptions = {},
): Promise<RecordReport> {
  return recordReport(await openTable(await open(location, { ...options, readsRows: true })), key, options);
});

async function textAt(location: string, options: OpenOptions): Promise<string> {
  const entry = await open(location, options);
  if (entry.kind === "folder")
    throw new InputError(`${location} is a folder. Give the file that holds the query's result.`);
  return decodeText(await readWhole(entry, 16 * MIB));
}
