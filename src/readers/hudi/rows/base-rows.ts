// The rows of a base file, a page of keys at a time.
import { InputError } from "../../../core/errors.js";
import { readAhead } from "../../../io/ahead.js";
import type { DataFile } from "../model.js";
import { COMMIT_COLUMN, KEY_COLUMN, type KeyColumns } from "./columns.js";
import { type KeyPage, pageOfKeys } from "./key-page.js";
import type { ColumnChunk, Page } from "./parquet-column.js";
import { openParquet, type ParquetFile, type RowGroup } from "./parquet-file.js";
import { asUnreadableFile } from "./unreadable.js";
import type { Ordering } from "./values.js";

/** This equals the number of threads that Node has for unpacking them. */
const PAGES_AHEAD = 4;

export interface BaseRows {
  /** The position of the first of these rows in the file. */
  firstRow: number;
  keys: KeyPage;
  /**
   * This and `orderingAt` take the index of a row in `keys`, and must be called in rising order. They return `null`
   * unless the request asked for those values.
   */
  commitAt(index: number): string | null;
  orderingAt(index: number): Ordering;
}

export interface BaseRequest {
  withCommits?: boolean;
  withOrdering?: boolean;
  /** This and `wantsPage` let a caller skip the parts of the file that cannot hold its keys. */
  wantsRowGroup?(group: RowGroup, file: ParquetFile): boolean;
  wantsPage?(firstRow: number): boolean;
}

export async function* baseRows(
  { file }: DataFile,
  columns: KeyColumns,
  request: BaseRequest,
): AsyncIterable<BaseRows> {
  const blamed =
    <T>(read: (index: number) => T) =>
    (index: number): T => {
      try {
        return read(index);
      } catch (error) {
        throw asUnreadableFile(file, error);
      }
    };
  try {
    if (!file.name.endsWith(".parquet"))
      throw new InputError("it is not Parquet, the only base file format that this tool reads");
    const parquet = await openParquet(file);
    for (const group of parquet.rowGroups) {
      if (group.rows === 0 || request.wantsRowGroup?.(group, parquet) === false) continue;
      const read = (names: string[]) => Promise.all(names.map((name) => group.column(name)));
      const [keyChunks, [commits], orderings] = await Promise.all([
        read(columns.key),
        read(request.withCommits && columns.key[0] === KEY_COLUMN ? [COMMIT_COLUMN] : []),
        read(request.withOrdering ? columns.ordering : []),
      ]);
      const [first] = keyChunks;
      if (!first || keyChunks.includes(null))
        throw new InputError(`it has no column ${columns.key[keyChunks.indexOf(null)]}`);
      const pages = first.pages.filter(({ firstRow }) => request.wantsPage?.(group.firstRow + firstRow) ?? true);
      yield* readAhead(pages, PAGES_AHEAD, async (page) => ({
        firstRow: group.firstRow + page.firstRow,
        keys: keyChunks.length === 1 ? await first.keys(page) : keysOfFields(keyChunks, page, columns),
        commitAt: blamed((index) => commits?.valueAt(page.firstRow + index)?.toString() ?? null),
        orderingAt: blamed((index) =>
          columns.orderingFrom(orderings.map((chunk) => chunk?.valueAt(page.firstRow + index) ?? null)),
        ),
      }));
    }
  } catch (error) {
    throw asUnreadableFile(file, error);
  }
}

function keysOfFields(fields: (ColumnChunk | null)[], { firstRow, rows }: Page, columns: KeyColumns): KeyPage {
  const keyOfRow = (row: number): string => columns.keyFrom(fields.map((field) => field?.valueAt(row) ?? null));
  return pageOfKeys(Array.from({ length: rows }, (_, index) => keyOfRow(firstRow + index)));
}
