// What the views of a table have in common.
import { present } from "../../core/collections.js";
import { count, timestamp } from "../../core/format.js";
import type { EpochMs } from "../../core/units.js";
import type { TableSummary } from "../../reports/table/table-facts.js";
import { type Block, type Cell, note, type TableColumn, tableBlock } from "../view.js";

const TYPES = { COPY_ON_WRITE: "copy-on-write", MERGE_ON_READ: "merge-on-read" };

export function tableTitle(
  { name, location, type, version }: Pick<TableSummary, "name" | "location" | "type" | "version">,
  subject: string,
): string {
  const kind = [type && TYPES[type], version !== null && `table version ${version}`].filter(present).join(", ");
  return `${name ?? location}: ${subject}${kind && ` (${kind})`}`;
}

export const partitionName = (path: string): string => path || "(root)";

/** For a column whose title says UTC. */
export const when = (time: EpochMs | null): string => (time === null ? "" : timestamp(time).replace(" UTC", ""));

/** A table without the columns that no row fills. */
export function tableWithoutEmptyColumns(columns: (TableColumn | string)[], rows: Cell[][]): Block {
  const filled = columns.map((_, index) => rows.some((row) => row[index] !== ""));
  const keep = (_: unknown, index: number): boolean => filled[index] ?? false;
  const kept = rows.map((row) => row.filter(keep));
  return tableBlock(columns.filter(keep), kept);
}

/** The first rows of a table, and a line for the rest. */
export function firstRows<T>(
  columns: (TableColumn | string)[],
  items: T[],
  rowOf: (item: T) => Cell[],
  most = 10,
): Block[] {
  if (items.length === 0) return [];
  const rest = items.length > most ? [note(`${count(items.length - most, "more row")}; \`--json\` has them all.`)] : [];
  return [tableWithoutEmptyColumns(columns, items.slice(0, most).map(rowOf)), ...rest];
}

export function clockNote({ clock }: TableSummary): Block {
  return note(`Instant times are in ${clock.description}.`);
}

export function listingNote({ hasContent }: TableSummary, lacking: string): Block[] {
  return hasContent
    ? []
    : [note(`A listing does not show ${lacking}. For those, give the table, or a tar or zip of its .hoodie folder.`)];
}
