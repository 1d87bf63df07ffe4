import { isAtLeast } from "../../../catalog/version.js";
import { count } from "../../../core/format.js";
import { tableName } from "../../../derive/table/history.js";
import { notApplicable, type Observation } from "../../rule.js";
import { defineRule } from "../facts.js";

export default defineRule({
  id: "schema-on-read",
  about: "the costs of schema-on-read through Hudi 1.2",
  needs: ["tables"],
  check({ tables, version }) {
    if (tables.every((table) => table.schemaHistoryStart === null))
      return notApplicable("the table has no schema history");
    return tables.flatMap((table): Observation[] => {
      const { schemaHistoryStart: start, properties } = table;
      if (start === null || (isAtLeast(version, "1.3.0") ?? (properties.version ?? 0) >= 10)) return [];
      const evidence = [{ kind: "instant" as const, time: start }];
      const cost: Observation = {
        severity: "info",
        title: `${tableName(table)} uses schema-on-read: through Hudi 1.2, executors fetch \`.hoodie\` files for every base file that they read.`,
        detail: "On an object store that is several more requests for each file, all under one prefix.",
        evidence,
        action: "Keep files few and large. apache/hudi pull 20085 addresses it.",
        // Proof: schema-on-read, write-without-schema-on-read
        risk: "Do not turn schema-on-read off once a column was renamed, dropped or retyped: old files would be misread.",
      };
      const older = table.baseFiles.filter(({ time }) => time < start);
      if (properties.version !== 6 || older.length === 0) return [cost];
      const emptySchema: Observation = {
        severity: "warning",
        title: `${tableName(table)} has at least ${count(older.length, "base file")} from before its schema history, on table version 6.`,
        detail: "Hudi can resolve an empty schema for such a file (apache/hudi pull 20085).",
        evidence,
        action: "Check query results on old partitions.",
        risk: "Until they are right, do not cluster those partitions: the rewrite reads the same files, and stores what it reads.",
      };
      return [emptySchema, cost];
    });
  },
});
