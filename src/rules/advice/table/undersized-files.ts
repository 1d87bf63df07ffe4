import { enumOf, numberOf } from "../../../catalog/config.js";
import { groupBy, median, sum } from "../../../core/collections.js";
import { count, number, shellWord, size } from "../../../core/format.js";
import { type Bytes, MIB } from "../../../core/units.js";
import { ingestsOf, nameOf, type TableHistory } from "../../../derive/table/history.js";
import { defineRule, type Tuning, tableTuningOf } from "../facts.js";
import type { Wording } from "../hits.js";
import { INDEX_TYPE } from "../writes/indexes.js";

export const DEFAULT_FILE_SIZE = 120 * MIB;
export const FILE_SIZE = "hoodie.parquet.max.file.size";

export default defineRule({
  id: "undersized-files",
  about: "small files that pile up within partitions",
  needs: ["tables"],
  thresholds: {
    sizeShare: {
      value: 1 / 3,
      why: "The median file over the target size, below which Hudi's own guidance calls files undersized.",
    },
    surplusFiles: { value: 500, why: "The files that merging would remove. Fewer slow no query noticeably." },
  },
  check: (facts, limits) =>
    facts.tables.flatMap((table) => {
      const { baseFiles, commits, location } = table;
      if (baseFiles.length < limits.surplusFiles) return [];
      const tuning = tableTuningOf(facts, table);
      const target = numberOf(tuning.settings, FILE_SIZE) ?? DEFAULT_FILE_SIZE;
      const typical = median(baseFiles.map(({ bytes }) => bytes)) ?? target;
      const partitions = groupBy(baseFiles, ({ partition }) => partition).values();
      const needed = sum(partitions, (files) => Math.ceil(sum(files, ({ bytes }) => bytes) / target));
      if (typical >= target * limits.sizeShare || baseFiles.length - needed < limits.surplusFiles) return [];
      return {
        severity: "warning",
        title: `The last ${count(commits.length, "commit")} of ${nameOf(table)} left ${count(baseFiles.length, "base file")} of typically ${size(typical)}, where ${number(needed)} would hold the data.`,
        detail: `Every query and index lookup opens them. \`hudi-rca table layout ${shellWord(location)}\` shows the whole table.`,
        evidence: commits.slice(-1).map(({ time }) => ({ kind: "instant", time })),
        ...remedy(table, tuning, typical, target),
      };
    }),
});

function remedy(
  table: TableHistory,
  { settings, change }: Tuning,
  typical: Bytes,
  target: Bytes,
): Omit<Wording, "title"> {
  if (enumOf(settings, INDEX_TYPE) === "BUCKET") {
    return { action: "There are too many buckets for the data. To change their number takes a rewrite of the table." };
  }
  const risk = "Writes take longer, as they rewrite small files.";
  // Hudi's defaults are 100 MiB to 120 MiB.
  const packing = change("hoodie.parquet.small.file.limit", Math.round((target * 5) / 6));
  if (Number(packing.current ?? Infinity) <= typical && ingestsOf(table).at(-1)?.operation !== "bulk_insert") {
    return { action: "Let writes fill the small files.", changes: [packing], risk };
  }
  if (table.commits.some(({ operation }) => operation === "cluster")) {
    return {
      action: "Clustering falls behind. Raise `hoodie.clustering.plan.strategy.max.num.groups`, or run it more often.",
      risk,
    };
  }
  return { action: "Merge them by clustering.", changes: [change("hoodie.clustering.inline", true)], risk };
}
