import { groupBy, median, sum } from "../../../core/collections.js";
import { count, shellWord } from "../../../core/format.js";
import { tableName } from "../../../derive/table/history.js";
import { defineRule } from "../facts.js";

/** By default Hudi archives down to this many commits, so a table that shows fewer has no older files. */
const FEWEST_ACTIVE_COMMITS = 20;

export default defineRule({
  id: "tiny-partitions",
  about: "a partition field so fine that each partition holds only a few rows",
  needs: ["tables"],
  symptoms: ["slow-writes", "small-files", "slow-reads"],
  covers: ["partition-count"],
  thresholds: {
    partitions: { value: 100, why: "Fewer files cost little to write or to read." },
    rows: { value: 100, why: "In the median partition. So few rows take less space than their file's own footer." },
  },
  check: ({ tables }, limits) =>
    tables.flatMap((table) => {
      const partitions = [...groupBy(table.baseFiles, ({ partition }) => partition).values()];
      // Rows that are only in log files are not counted here.
      const hasLogs = table.commits.some(({ logFiles }) => logFiles > 0);
      const typical = median(partitions.map((files) => sum(files, ({ records }) => records))) ?? 0;
      // Where partitions have several small files, the first thing to do is to merge them.
      const hasOneFileEach = median(partitions.map(({ length }) => length)) === 1;
      if (hasLogs || !hasOneFileEach || partitions.length < limits.partitions || typical >= limits.rows) return [];
      const fields = `\`${table.properties.partitionFields.join(", ")}\``;
      return {
        severity: "warning",
        ...(table.commits.length >= FEWEST_ACTIVE_COMMITS && { unconfirmed: true }),
        table: tableName(table),
        title: `${tableName(table)} is partitioned by ${fields}, and its recent commits left typically ${count(Math.round(typical), "row")} in each of ${count(partitions.length, "partition")}.`,
        detail: `Every partition takes a file and a task of its own, which no file sizing or clustering can merge. \`hudi-rca table layout ${shellWord(table.location)}\` shows the whole table.`,
        evidence: [{ kind: "file", path: table.location }],
        action: `Unless these partitions have older, larger files or are still to fill, load a new table with a coarser partition field than ${fields}, such as a day in place of a time, or with none.`,
        risk: "Partitioning cannot be changed in place, and queries must filter on the new field.",
      };
    }),
});
