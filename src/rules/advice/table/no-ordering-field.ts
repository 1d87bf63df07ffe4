import { listOf } from "../../../catalog/config.js";
import { sum } from "../../../core/collections.js";
import { count } from "../../../core/format.js";
import { commitsWithNewData, tableName } from "../../../derive/table/history.js";
import { otherJob, reviewInWords } from "../../remedies/sentences.js";
import { defineRule, tuningForTable } from "../facts.js";

const KEY = "hoodie.datasource.write.precombine.field";

export default defineRule({
  id: "no-ordering-field",
  about: "a table that gets updates and has no ordering field",
  needs: ["tables"],
  check: (facts) =>
    facts.tables.flatMap((table) => {
      const { orderingFields, version, source } = table.properties;
      const updating = commitsWithNewData(table).filter(
        ({ operation, updates }) => operation === "upsert" && updates > 0,
      );
      const last = updating.at(-1);
      if (!last || orderingFields.length > 0 || source === "none") return [];
      // Before 1.0 a writer that names no field orders by the column `ts`.
      if ((version ?? 0) < 8 && table.columns.includes("ts")) return [];
      if (listOf(tuningForTable(facts, table).settings, KEY)?.length) return [];
      // The new table has no rows yet, so the loss that the review attaches to this key does not apply.
      const { action: newTable } = reviewInWords(
        otherJob(facts.version),
        { [KEY]: "a column that grows with each change" },
        (setting) => `If records can arrive out of order, load a new table with ${setting}.`,
      );
      return {
        severity: "warning",
        title: `Upserts changed ${count(
          sum(updating, ({ updates }) => updates),
          "record",
        )} of ${tableName(table)}, which has no ordering field.`,
        detail: "The last write wins, so a late or replayed record overwrites a newer one.",
        evidence: [{ kind: "instant", time: last.time }],
        // Proof: add-ordering-field
        action: `${newTable} Before Hudi 1.0, also give it the payload class \`DefaultHoodieRecordPayload\`.`,
        risk: "On this table, naming the field alone does not help: a late record still overwrites a newer one.",
      };
    }),
});
