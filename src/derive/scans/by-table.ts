// Sums up the scans of each table: what they read, which statistics and indexes served them, and what to sort by.
import { groupBy, maxBy, sum, unique } from "../../core/collections.js";
import type { AnalysedScan, ColumnUse, IndexUse, ScanAmounts, TableReads } from "./model.js";
import {
  COLUMN_STATS,
  canUseStatistics,
  dataComparisons,
  filesNeeded,
  gainWithFiles,
  hasStatistics,
  keyLookup,
  mostFilesLackStatistics,
  RECORD_INDEX,
  readsCurrentFiles,
  skippedShare,
} from "./skipping.js";

/** A scan that left out this share of its files is taken to have been served by an index. */
const SKIPPED = 0.25;
/** Sorting is worth a thought for a scan that read this many times the files that its rows would fill. */
const SURPLUS = 4;

const hasSkipped = (analysed: AnalysedScan): boolean => (skippedShare(analysed) ?? 0) >= SKIPPED;

/** The tables with the most time come first. */
export function readsByTable(scans: readonly AnalysedScan[]): TableReads[] {
  return Array.from(
    groupBy(scans, ({ scan }) => scan.table),
    ([table, own]): TableReads => {
      const total = (figure: (analysed: AnalysedScan) => number | null): number | null =>
        own.some((each) => figure(each) === null) ? null : sum(own, (each) => figure(each) ?? 0);
      const read = (name: keyof ScanAmounts): number | null => total(({ scan }) => scan.read[name]);
      const queries = new Map(own.map(({ scan }) => [scan.sqlExecutionId, scan.planMs]));
      const byColumn = scansByColumn(own);
      return {
        table,
        scans: own.length,
        planMs: sum(queries.values(), Number),
        readMs: sum(own, ({ scan }) => scan.readMs),
        read: {
          partitions: read("partitions"),
          files: read("files"),
          logFiles: read("logFiles"),
          bytes: read("bytes"),
          rows: read("rows"),
        },
        keptRows: total(({ scan }) => scan.keptRows),
        columns: unique(own.flatMap(({ scan }) => scan.columns)),
        filtered: Array.from(byColumn, ([column, filtering]) => columnUse(column, filtering)).sort(
          (a, b) => b.scans - a.scans,
        ),
        indexes: indexUses(own),
        sortBy: bestSortColumn(byColumn),
      };
    },
  ).sort((a, b) => b.planMs + b.readMs - a.planMs - a.readMs);
}

function scansByColumn(scans: AnalysedScan[]): Map<string, AnalysedScan[]> {
  const pairs = scans.flatMap((analysed) =>
    unique(dataComparisons(analysed).flatMap(({ columns }) => columns)).map((column) => ({ column, analysed })),
  );
  return new Map(
    Array.from(
      groupBy(pairs, ({ column }) => column),
      ([column, own]) => [column, own.map(({ analysed }) => analysed)],
    ),
  );
}

function columnUse(column: string, scans: AnalysedScan[]): ColumnUse {
  return {
    column,
    scans: scans.length,
    hasStatistics: scans.map((each) => hasStatistics(each, column)).findLast((has) => has !== null) ?? null,
    consultedBy: scans.filter(
      ({ consulted }) => consulted.columns.includes(column) && !consulted.empty.includes(column),
    ).length,
    skippedIn: scans.some(({ selected }) => selected) ? scans.filter(hasSkipped).length : null,
  };
}

function indexUses(scans: AnalysedScan[]): IndexUse[] | null {
  const table = scans.find((each) => each.table)?.table;
  if (!table) return null;
  const skippedWithoutStatistics = scans.filter((each) => hasSkipped(each) && each.consulted.columns.length === 0);
  const usedBy = (index: string): number | null => {
    if (index === COLUMN_STATS)
      return scans.filter(({ consulted }) => consulted.columns.length > consulted.empty.length).length;
    if (index === RECORD_INDEX) return scans.filter((each) => hasSkipped(each) && keyLookup(each)).length;
    const { type, columns } = table.indexes.find(({ name }) => name === index) ?? {};
    if (type !== "secondary_index") return null;
    return skippedWithoutStatistics.filter(({ scan }) => scan.columns.some((name) => columns?.includes(name))).length;
  };
  return table.properties.metadataPartitions
    .filter((index) => index !== "files")
    .map((index) => ({ index, usedBy: usedBy(index) }));
}

/**
 * A scan counts towards sorting only if nothing cheaper would help it. So a lookup by key does not count, and nor does
 * a scan that had no statistics to use.
 */
function bestSortColumn(byColumn: Map<string, AnalysedScan[]>): TableReads["sortBy"] {
  const candidates = Array.from(byColumn, ([column, scans]) => {
    const gaining = scans.filter(
      (each) =>
        readsCurrentFiles(each) &&
        !keyLookup(each) &&
        each.consulted.columns.includes(column) &&
        hasStatistics(each, column) &&
        !mostFilesLackStatistics(each) &&
        dataComparisons(each).some((test) => test.columns[0] === column && canUseStatistics(test)) &&
        (each.scan.read.files ?? 0) >= SURPLUS * filesNeeded(each),
    );
    return { column, gainMs: Math.round(sum(gaining, (each) => gainWithFiles(each, filesNeeded(each)))) };
  });
  const best = maxBy(candidates, ({ gainMs }) => gainMs);
  return best && best.gainMs > 0 ? best : null;
}
