import { filterMap } from "../../core/collections.js";
import { codeSeries, count, number } from "../../core/format.js";
import type { AnalysedScan, MissedPartitionFilter } from "../../derive/scans/model.js";
import { countFiles } from "../../derive/scans/partitions.js";
import type { Predicate } from "../../derive/scans/predicates.js";
import {
  filesNeeded,
  gainWithFiles,
  keptShare,
  keyLookup,
  readsCurrentFiles,
  skippedShare,
} from "../../derive/scans/skipping.js";
import type { Wording } from "../advice/hits.js";
import { defineRule, findingPerTable, tableName, whatWasKept, whatWasRead } from "./facts.js";

export default defineRule({
  id: "no-partition-pruning",
  about: "a query whose filter rules out no partition, where another filter would",
  thresholds: {
    keptShare: {
      value: 0.5,
      why: "Of the rows in the files read. A query that keeps more needs most partitions anyway.",
    },
    surplus: { value: 2, why: "Files read over files needed. Below it, pruning could not halve the scan." },
  },
  check({ scans }, limits) {
    const selective = scans.filter(
      (each) => readsCurrentFiles(each) && !keyLookup(each) && (keptShare(each) ?? 1) <= limits.keptShare,
    );
    const hits = filterMap(selective, (analysed) => {
      const { missedFilter, scan } = analysed;
      const unused = unusedPartitionFilter(analysed);
      if (!unused && !(missedFilter && readEveryPartition(analysed))) return null;
      const partitions = scan.read.partitions ?? scan.inTable?.partitions ?? scan.read.files ?? 0;
      const files = scan.read.files ?? 0;
      const needed = missedFilter?.proposal?.files ?? Math.max(filesNeeded(analysed), files / partitions);
      return files >= limits.surplus * needed ? { analysed, unused, gainMs: gainWithFiles(analysed, needed) } : null;
    });
    const isBlind = selective.some(
      ({ table, partitionColumns, missedFilter, consulted }) =>
        !table && (partitionColumns === null || (missedFilter !== null && consulted.columns.length > 0)),
    );
    return findingPerTable(
      hits,
      ({ analysed, unused }) =>
        unused ? tellUnused(analysed, unused) : tellMissed(analysed, analysed.missedFilter as MissedPartitionFilter),
      isBlind,
    );
  },
});

/** Statistics can rule out partitions although the plan has no partition filter, so the count of files decides. */
function readEveryPartition(analysed: AnalysedScan): boolean {
  const { table, consulted } = analysed;
  if (!table) return consulted.columns.length === 0;
  return (skippedShare(analysed) ?? 1) < 0.1;
}

/** A condition that names a partition column, and in spite of which the scan read the whole table. */
function unusedPartitionFilter({
  predicates,
  partitionFilters,
  partitionColumns,
  table,
  selected,
  scan,
}: AnalysedScan): Predicate | undefined {
  if (!table || scan.read.files !== countFiles(table.partitions)) return undefined;
  return predicates.find((each) => {
    const named = each.columns.filter((name) => partitionColumns?.includes(name));
    const matchesAll = named.length === each.columns.length && selected?.length === table.partitions.length;
    return named.length > 0 && !partitionFilters.includes(each) && !matchesAll;
  });
}

function tellMissed(analysed: AnalysedScan, { column, partitionColumns, proposal }: MissedPartitionFilter): Wording {
  const partitionedBy = codeSeries(partitionColumns);
  const files = number(analysed.scan.read.files ?? 0);
  return {
    title: `A query of ${tableName(analysed)} read ${whatWasRead(analysed)} to keep ${whatWasKept(analysed)}, because it filters by \`${column}\` and has no partition filter on ${partitionedBy}.`,
    action: proposal
      ? `Add \`${proposal.sql}\` to the query. It then reads at most ${number(proposal.files)} of those ${files} files, in ${count(proposal.partitions, "partition")}.`
      : `Add a filter on ${partitionedBy} that covers the same dates as the one on \`${column}\`.`,
    precondition: `${partitionedBy} must be derived from \`${column}\`, in the same time zone, or the query will miss rows. Run it once with and without the new filter, and compare the counts.`,
  };
}

function tellUnused(analysed: AnalysedScan, { columns, functions }: Predicate): Wording {
  const own = columns.filter((name) => analysed.partitionColumns?.includes(name));
  const others = columns.filter((name) => !own.includes(name));
  const partitionedBy = codeSeries(own);
  const title = `A query of ${tableName(analysed)} read ${whatWasRead(analysed)} to keep ${whatWasKept(analysed)}, because its filter on ${partitionedBy} pruned no partition.`;
  if (others.length > 0) {
    return {
      title,
      detail: `The same condition also tests ${codeSeries(others)}, so it cannot be decided from a partition's folder.`,
      action: `Give ${partitionedBy} a condition of its own, joined to the rest with AND.`,
      precondition: "The new condition must let through every partition that can hold a row which the query needs.",
    };
  }
  return functions.length > 0
    ? { title, action: `Compare ${partitionedBy} itself with a value, with no function around it.` }
    : {
        title,
        detail:
          "Hudi tested it on each row, as it does when it cannot take the column's values from the names of the folders.",
        action:
          "Compare the folders that `hudi-rca table layout` lists with the column's values and the table's key generator.",
      };
}
