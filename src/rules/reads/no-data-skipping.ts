import { filterMap, present, unique } from "../../core/collections.js";
import { codeSeries, count } from "../../core/format.js";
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
  mostFilesLackStatistics,
  readsCurrentFiles,
  skippedShare,
} from "../../derive/scans/skipping.js";
import type { Wording } from "../advice/hits.js";
import { defineRule, findingPerTable, type ReadFacts, tableName, whatWasKept, whatWasRead } from "./facts.js";

import { type Obstacle, REMEDIES } from "./skipping-remedies.js";

export default defineRule({
  id: "no-data-skipping",
  about: "a selective query for which column statistics are off, lack the column, or rule out no file",
  thresholds: {
    surplus: {
      value: 4,
      why: "Files read over the files that the kept rows would fill. Sorted rows straddle a few files too.",
    },
    skippedShare: {
      value: 0.5,
      why: "Of the files in the partitions selected. A scan that skips this many is being served.",
    },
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
      skippedShare(each) !== null ||
      mostFilesLackStatistics(each) ||
      each.consulted.columns.length === each.consulted.empty.length;
    const isUnmeasured = (each: AnalysedScan): boolean =>
      !each.table &&
      dataComparisons(each).length > 0 &&
      keptShare(each) === null &&
      (each.scan.read.files ?? 0) >= limits.surplus;
    const hits = filterMap(wasteful.filter(isKnown), (analysed) => {
      if ((skippedShare(analysed) ?? 0) >= limits.skippedShare) return null;
      const obstacle = findObstacle(analysed);
      const gainMs = gainWithFiles(analysed, filesNeeded(analysed));
      // A partition filter costs less than new statistics or a new layout, so those get only the gain that it leaves.
      const { missedFilter, scan } = analysed;
      const left =
        missedFilter?.proposal?.files ??
        (scan.read.files ?? 0) / (scan.read.partitions ?? scan.inTable?.partitions ?? 2);
      const taken = missedFilter && obstacle.cause !== "off" ? gainWithFiles(analysed, left) : 0;
      return { analysed, obstacle, cause: obstacle.cause, gainMs: Math.max(gainMs - taken, 0) };
    });
    return findingPerTable(
      hits,
      ({ analysed, obstacle }) => tell(analysed, obstacle, facts),
      !wasteful.every(isKnown) || facts.scans.some(isUnmeasured),
    );
  },
});

function findObstacle(analysed: AnalysedScan): Obstacle {
  const { table, consulted } = analysed;
  const comparisons = dataComparisons(analysed);
  const columns = unique(comparisons.filter(canUseStatistics).flatMap((each) => each.columns));
  if (columns.length === 0) return { cause: "function", columns: unique(comparisons.flatMap((each) => each.columns)) };
  if (table && !hasIndex(analysed, COLUMN_STATS)) return { cause: "no-index", columns };
  const lacking = columns.filter((column) => hasStatistics(analysed, column) === false);
  if (!table && consulted.columns.length === 0) return { cause: "not-consulted", columns };
  if (lacking.length < columns.length && consulted.columns.length === 0) return { cause: "off", columns };
  if (lacking.length > 0) return { cause: "column-lacking", columns: lacking };
  return { cause: mostFilesLackStatistics(analysed) ? "files-lacking" : "layout", columns };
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
      unfiltered.length > 0 &&
        !missedFilter &&
        `The query has no filter on ${codeSeries(unfiltered)}, by which the table is partitioned. If it can have one, add that first.`,
    ]
      .filter(present)
      .join(" "),
    ...remedy,
  };
}
