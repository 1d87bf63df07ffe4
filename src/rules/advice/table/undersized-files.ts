import { numberOf } from "../../../catalog/config.js";
import { groupBy, median, sum } from "../../../core/collections.js";
import { count, number, shellWord, size } from "../../../core/format.js";
import { tableName } from "../../../derive/table/history.js";
import { DEFAULT_FILE_SIZE } from "../../../derive/table/storage/usage.js";
import { smallFileRemedy } from "../../waste/small-files.js";
import { defineRule, tuningForTable } from "../facts.js";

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
      const tuning = tuningForTable(facts, table);
      const target = numberOf(tuning.settings, FILE_SIZE) ?? DEFAULT_FILE_SIZE;
      const typical = median(baseFiles.map(({ bytes }) => bytes)) ?? target;
      const partitions = groupBy(baseFiles, ({ partition }) => partition).values();
      const needed = sum(partitions, (files) => Math.ceil(sum(files, ({ bytes }) => bytes) / target));
      if (typical >= target * limits.sizeShare || baseFiles.length - needed < limits.surplusFiles) return [];
      return {
        severity: "warning",
        table: tableName(table),
        title: `The last ${count(commits.length, "commit")} of ${tableName(table)} left ${count(baseFiles.length, "base file")} of typically ${size(typical)}, where ${number(needed)} would hold the data.`,
        detail: `Every query and index lookup opens them. \`hudi-rca table layout ${shellWord(location)}\` shows the whole table.`,
        evidence: commits.slice(-1).map(({ time }) => ({ kind: "instant", time })),
        ...smallFileRemedy(tuning.job, { operations: commits.map(({ operation }) => operation), typical, target }),
      };
    }),
});
