import { median, sum } from "../../../core/collections.js";
import { count, number, size } from "../../../core/format.js";
import { GIB, MIB } from "../../../core/units.js";
import { tableName } from "../../../derive/table/history.js";
import { notApplicable } from "../../rule.js";
import { defineRule, tuningForTable } from "../facts.js";

/**
 * The size to plan each file group for. It is half of Hudi's limit, which is what Hudi's own growth factor of 2 would
 * give.
 */
const PLANNED_SIZE = 512 * MIB;
const COUNTS = ["min", "max"].map((end) => `hoodie.metadata.global.record.level.index.${end}.filegroup.count`);

export default defineRule({
  id: "record-index-size",
  about: "a record index that has outgrown its file groups",
  needs: ["tables"],
  thresholds: { fileGroupGib: { value: 1, why: "The default of `hoodie.metadata.record.index.max.filegroup.size`." } },
  check(facts, limits) {
    const { tables } = facts;
    if (tables.every(({ recordIndex }) => recordIndex.length === 0)) return notApplicable("there is no record index");
    return tables.flatMap((table) => {
      const { recordIndex } = table;
      const typical = median(recordIndex) ?? 0;
      if (typical <= limits.fileGroupGib * GIB) return [];
      const needed = Math.ceil(sum(recordIndex, (bytes) => bytes) / PLANNED_SIZE);
      const { change } = tuningForTable(facts, table);
      return {
        severity: "warning",
        title: `The record index of ${tableName(table)} has ${count(recordIndex.length, "file group")} of typically ${size(typical)}.`,
        detail:
          "Their number was fixed when the index was built. It limits the tasks of each lookup and of the index's compaction.",
        evidence: [{ kind: "file", path: ".hoodie/metadata/record_index" }],
        // Proof: rebuild-record-index
        action: `Today's keys need ${number(needed)} file groups. Fix their count, with room for growth. Then have a person drop the index (\`metadata delete-record-index\` in hudi-cli), and the next write builds it again.`,
        changes: COUNTS.map((key) => change(key, `${needed} times the growth that you expect`)),
        risk: "All writers must be stopped while it is dropped, and building it takes a scan of the table.",
      };
    });
  },
});
