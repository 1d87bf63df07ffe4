import { commitsWithNewData, tableName } from "../../../derive/table/history.js";
import { guardsInserts, signOfRepeatedKeys, TWIN_PARTITIONS } from "../../repeated-inserts.js";
import { defineRule, tuningForTable } from "../facts.js";

export default defineRule({
  id: "insert-repeats-keys",
  about: "inserts into a table whose keys come more than once",
  needs: ["tables"],
  hintsAt: "duplicates",
  thresholds: { partitions: TWIN_PARTITIONS },
  check: (facts, limits) =>
    facts.tables.flatMap((table) => {
      const { job, change } = tuningForTable(facts, table);
      if (guardsInserts(job) || table.properties.recordKeyFields.length === 0) return [];
      const sign = signOfRepeatedKeys(commitsWithNewData(table), limits.partitions);
      if (!sign) return [];
      return {
        severity: "warning",
        unconfirmed: true,
        table: tableName(table),
        title: `${tableName(table)} may hold duplicates: ${sign.text}.`,
        detail: "An insert does not look for stored keys.",
        evidence: sign.commits.map(({ time }) => ({ kind: "instant", time })),
        action: "To be sure, run `hudi-rca table duplicates` on it. If keys repeat, upsert.",
        changes: [change("hoodie.datasource.write.operation", "upsert")],
        risk: "Each write then pays for an index lookup. Duplicates that are already stored stay.",
      };
    }),
});
