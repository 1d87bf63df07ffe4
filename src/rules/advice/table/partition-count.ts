import { number } from "../../../core/format.js";
import { tableName } from "../../../derive/table/history.js";
import { defineRule } from "../facts.js";

export default defineRule({
  id: "partition-count",
  about: "more partitions than Hudi handles well",
  needs: ["tables"],
  thresholds: {
    many: { value: 10_000, why: "Where Hudi's design guidance starts to warn." },
    tooMany: { value: 50_000, why: "Where that guidance rejects a design." },
  },
  check: ({ tables }, limits) =>
    tables
      .filter(({ partitions }) => partitions >= limits.many)
      .map((table) => ({
        severity: table.partitions > limits.tooMany ? "warning" : "info",
        table: tableName(table),
        title: `${tableName(table)} has ${number(table.partitions)} partitions, by \`${table.properties.partitionFields.join(", ")}\`.`,
        detail: "Each holds at least one file, and planning for cleaning, compaction and queries goes through them.",
        evidence: [{ kind: "file", path: table.location }],
        action: "When the table is next rebuilt, partition it more coarsely and sort by the finer column.",
        risk: "Partitioning cannot be changed in place.",
      })),
});
