import { settingOf } from "../../catalog/config.js";
import { isAtLeast } from "../../catalog/version.js";
import { filterMap, present, unique } from "../../core/collections.js";
import { count } from "../../core/format.js";
import { readsByTable } from "../../derive/scans/by-table.js";
import type { AnalysedScan } from "../../derive/scans/model.js";
import {
  COLUMN_STATS,
  canUseStatistics,
  dataComparisons,
  filesNeeded,
  gainWithFiles,
  hasIndex,
  hasStatistics,
  keptShare,
  keyLookup,
  readsCurrentFiles,
  skippedShare,
} from "../../derive/scans/skipping.js";
import type { Wording } from "../advice/hits.js";
import {
  columnList,
  defineRule,
  findingPerTable,
  NO_CAUSE,
  type ReadFacts,
  readerChange,
  readerSentence,
  SKIPPING,
  switchesOff,
  tableName,
  whatWasKept,
  whatWasRead,
  writerChange,
} from "./facts.js";

const ENABLE = "hoodie.metadata.index.column.stats.enable";
const COLUMN_LIST = "hoodie.metadata.index.column.stats.column.list";

/** What keeps statistics from ruling files out. */
interface Obstacle {
  cause: "not-consulted" | "no-index" | "function" | "off" | "column-lacking" | "layout";
  columns: string[];
}

export default defineRule({
  id: "no-data-skipping",
  about: "a selective query for which column statistics are off, lack the column, or rule out no file",
  symptoms: ["slow-reads"],
  covers: [NO_CAUSE],
  thresholds: {
    surplus: { value: 4, why: "Files read over the files that the kept rows would fill. Sorted rows straddle a few files too." },
    skippedShare: { value: 0.5, why: "Of the files in the partitions selected. A scan that skips this many is being served." },
  },
  check(facts, limits) {
    const wasteful = facts.scans.filter(
      (each) =>
        readsCurrentFiles(each) &&
        !keyLookup(each) &&
        dataComparisons(each).length > 0 &&
        keptShare(each) !== null &&
        (each.scan.read.files ?? 0) >= limits.surplus * filesNeeded(each),
    );
    // Without the table's own count of files, a lookup of statistics may have skipped any number of them.
    const isKnown = (each: AnalysedScan): boolean =>
      skippedShare(each) !== null || each.consulted.columns.length === each.consulted.empty.length;
    const hits = filterMap(wasteful.filter(isKnown), (analysed) => {
      if ((skippedShare(analysed) ?? 0) >= limits.skippedShare) return null;
      const obstacle = findObstacle(analysed);
      const gainMs = gainWithFiles(analysed, filesNeeded(analysed));
      // A partition filter costs less than new statistics or a new layout, so those get only the gain that it leaves.
      const { missedFilter, scan } = analysed;
      const left = missedFilter?.proposal?.files ?? (scan.read.files ?? 0) / (scan.read.partitions ?? scan.inTable?.partitions ?? 2);
      const taken = missedFilter && obstacle.cause !== "off" ? gainWithFiles(analysed, left) : 0;
      return { analysed, obstacle, gainMs: Math.max(gainMs - taken, 0) };
    });
    return findingPerTable(hits, ({ analysed, obstacle }) => tell(analysed, obstacle, facts), !wasteful.every(isKnown));
  },
});

function findObstacle(analysed: AnalysedScan): Obstacle {
  const { table, consulted } = analysed;
  const comparisons = dataComparisons(analysed);
  const columns = unique(comparisons.filter(canUseStatistics).flatMap((each) => each.columns));
  if (columns.length === 0) return { cause: "function", columns: unique(comparisons.flatMap((each) => each.columns)) };
  if (table && !hasIndex(analysed, COLUMN_STATS)) return { cause: "no-index", columns };
  const lacking = columns.filter((column) => hasStatistics(analysed, column) === false);
  if (!table && lacking.length === 0) return { cause: "not-consulted", columns };
  if (lacking.length < columns.length && consulted.columns.length === 0) return { cause: "off", columns };
  return lacking.length > 0 ? { cause: "column-lacking", columns: lacking } : { cause: "layout", columns };
}

function tell(analysed: AnalysedScan, obstacle: Obstacle, facts: ReadFacts): Wording {
  const { because, detail, ...remedy } = REMEDIES[obstacle.cause](analysed, obstacle.columns, facts);
  const { partitionColumns, scan, missedFilter } = analysed;
  const unfiltered = partitionColumns?.filter((name) => !scan.columns.includes(name)) ?? [];
  return {
    title: `A query of ${tableName(analysed)} read ${whatWasRead(analysed)} to keep ${whatWasKept(analysed)}, because ${because}.`,
    detail: [
      detail,
      `If they lay together, those rows would fit in ${count(filesNeeded(analysed), "file")}.`,
      unfiltered.length > 0 && !missedFilter && `The query has no filter on ${columnList(unfiltered)}, by which the table is partitioned. If it can have one, add that first.`,
    ]
      .filter(present)
      .join(" "),
    ...remedy,
  };
}

type Remedy = (analysed: AnalysedScan, columns: string[], facts: ReadFacts) => Omit<Wording, "title"> & { because: string };

const STATISTICS_RISK = "Every write also updates the statistics. They rule out only files whose range of values misses the filter, so the table may need sorting too.";

const REMEDIES: Record<Obstacle["cause"], Remedy> = {
  "not-consulted": (analysed, columns, { version }) => ({
    because: `data skipping consulted no statistics of ${columnList(columns)}`,
    action: `Run this again with the table, which shows whether it has those statistics or a better index.${readerSentence(analysed, version)}`,
  }),
  function: (_, columns) => ({
    because: `its filter puts a function around ${columnList(columns)}, for which data skipping cannot use statistics`,
    action: `Compare ${columnList(columns)} itself with a value or a range.`,
  }),
  "no-index": (analysed, columns, { version }) => ({
    because: `the table keeps no column statistics with which data skipping could rule out files by ${columnList(columns)}`,
    action: `Have the table's writer keep statistics of ${columnList(columns)}.${readerSentence(analysed, version)}`,
    changes: [
      !hasIndex(analysed, "files") && writerChange(version, "hoodie.metadata.enable", true),
      writerChange(version, ENABLE, true),
      writerChange(version, COLUMN_LIST, columns.join(",")),
    ].filter(present),
    risk: STATISTICS_RISK,
  }),
  off(analysed, columns, { version }) {
    const off = switchesOff(analysed, version);
    const isByDefault = isAtLeast(version, "1.0.0") === false && !off.some((key) => settingOf(analysed.settings, key));
    return {
      because: `data skipping was off, although the table has column statistics`,
      detail: off.length === 0 ? "The log does not show a reader's options, so look for it there." : isByDefault ? "Before Hudi 1.0 it is off by default." : undefined,
      action: `Turn it on in the reader, so that the filter on ${columnList(columns)} can rule out files.`,
      changes: off.length > 0 ? off.map((key) => readerChange(analysed, version, key)) : [writerChange(version, SKIPPING, true)],
      risk: "Each query first reads the statistics, which takes longer than a scan of a few small files.",
    };
  },
  "column-lacking"(analysed, columns, { version }) {
    const listed = analysed.table?.indexes.find(({ name }) => name === COLUMN_STATS)?.columns;
    const list = listed && [...listed.filter((name) => !name.startsWith("_hoodie_")), ...columns].join(",");
    return {
      because: `the column statistics that data skipping uses lack ${columnList(columns)}`,
      action: `Add ${columnList(columns)} to the writer's list of columns. To cover the files that are already written, rebuild the statistics: one write with \`${ENABLE}=false\`, and the next with \`true\`.${readerSentence(analysed, version)}`,
      changes: [writerChange(version, COLUMN_LIST, list ?? `its present columns and ${columns.join(",")}`)],
      risk: STATISTICS_RISK,
    };
  },
  layout(analysed, columns, { scans, version }) {
    const [reads] = readsByTable(scans.filter(({ scan }) => scan.table === analysed.scan.table));
    const sortColumn = columns.find((name) => name === reads?.sortBy?.column) ?? (columns[0] as string);
    const served = reads?.filtered.filter(({ column, skippedIn }) => skippedIn && !columns.includes(column)) ?? [];
    const others = served.length > 0 ? `Queries that now skip files by ${columnList(served.map(({ column }) => column))}` : "Queries that rely on the present order";
    return {
      because: `the values of ${columnList(columns)} are spread over the files, so that data skipping finds few to rule out by their statistics`,
      action: `Sort the table by \`${sortColumn}\` with clustering, in the table's writer. Each partition is sorted on its own, so it must stay several files large for any to be skipped.`,
      changes: [
        writerChange(version, "hoodie.clustering.inline", true),
        writerChange(version, "hoodie.clustering.plan.strategy.sort.columns", sortColumn),
      ],
      risk: `Clustering rewrites the files, and takes only those below \`hoodie.clustering.plan.strategy.small.file.limit\`. ${others} may read more.`,
    };
  },
};
