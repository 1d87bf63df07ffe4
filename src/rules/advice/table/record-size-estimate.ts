import { numberOf } from "../../../catalog/config.js";
import { median } from "../../../core/collections.js";
import { count, number, size } from "../../../core/format.js";
import { tableName } from "../../../derive/table/history.js";
import { DEFAULT_FILE_SIZE } from "../../../derive/table/storage/usage.js";
import { defineRule, tuningForTable } from "../facts.js";
import { FILE_SIZE } from "./undersized-files.js";

const KEY = "hoodie.copyonwrite.record.size.estimate";
const DEFAULT_ESTIMATE = 1024;
/** Records go to new files by a hash, so their counts only come close to the plan. */
const TOLERANCE = 0.03;

export default defineRule({
  id: "record-size-estimate",
  about: "files that are cut to a wrong guess of the record size",
  needs: ["tables"],
  thresholds: {
    files: { value: 10, why: "Files that hold just the guessed number of records. Fewer can do so by chance." },
    error: { value: 3, why: "The guess over the true size. Files are then below a third of their target." },
  },
  check: (facts, limits) =>
    facts.tables.flatMap((table) => {
      const last = table.commits.at(-1);
      const newest = table.baseFiles.filter(({ time }) => time === last?.time);
      if (!last || newest.length < limits.files) return [];
      const { settings, change } = tuningForTable(facts, table);
      const estimate = numberOf(settings, KEY) ?? DEFAULT_ESTIMATE;
      const planned = (numberOf(settings, FILE_SIZE) ?? DEFAULT_FILE_SIZE) / estimate;
      const cut = newest.filter(({ records }) => Math.abs(records / planned - 1) <= TOLERANCE);
      const actual = median(cut.map(({ bytes, records }) => bytes / records)) ?? estimate;
      if (cut.length < limits.files || estimate / actual < limits.error) return [];
      return {
        severity: "info",
        title: `The last commit of ${tableName(table)} cut ${count(cut.length, "file")} at ${size(planned * actual)}: it took a record for ${number(estimate)} bytes, and one has ${number(actual)}.`,
        detail: "Hudi goes by this guess until a commit is large enough to measure.",
        evidence: [{ kind: "instant", time: last.time }],
        action: "Correct the guess for first loads and overwrites.",
        changes: [change(KEY, Math.ceil(actual))],
        risk: "Fewer and longer write tasks.",
      };
    }),
});
