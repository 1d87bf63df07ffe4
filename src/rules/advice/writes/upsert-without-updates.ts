import { sum } from "../../../core/collections.js";
import { count } from "../../../core/format.js";
import type { Phase } from "../../../core/phase.js";
import { commitsWithNewData, tableName } from "../../../derive/table/history.js";
import { defineRule, stagesIn, tuningForTable } from "../facts.js";
import { mergeIntoOneFinding } from "../hits.js";
import { totalWallMs } from "../slots.js";

export default defineRule({
  id: "upsert-without-updates",
  about: "upserts that look every key up and never find one",
  needs: ["tables"],
  thresholds: { commits: { value: 4, why: "A first load, and a day or two after it, can be all new by chance." } },
  check: (facts, limits) =>
    facts.tables.flatMap((table) => {
      const commits = commitsWithNewData(table).filter(
        ({ inserts, updates, deletes }) => inserts + updates + deletes > 0,
      );
      if (commits.length < limits.commits || commits.some(({ updates, deletes }) => updates + deletes > 0)) return [];
      const upserts = facts.writes
        // A bucket index looks nothing up, and its log files count no updates.
        .filter((write) => write.type === "upsert" && write.table === table.properties.name && write.index !== null);
      const within = (...phases: Phase[]) => upserts.flatMap((write) => stagesIn(write, ...phases));
      const stages = within("dedupe", "index-lookup", "workload-profile");
      if (stages.length === 0) return [];
      // Half of the dedupe's shuffle runs in the stage that reads the source.
      const gainMs = totalWallMs(stages) + Math.min(totalWallMs(within("source-read")), totalWallMs(within("dedupe")));
      const mergeOnRead = table.properties.type === "MERGE_ON_READ";
      return mergeIntoOneFinding([{ stages, gainMs }], "table", () => ({
        title: `The last ${count(commits.length, "commit")} of ${tableName(table)} added ${count(
          sum(commits, ({ inserts }) => inserts),
          "record",
        )} and updated none, yet each upsert looks its keys up.`,
        ...(mergeOnRead && {
          detail: "Merge-on-Read gains nothing on such a table, but its type cannot simply be changed.",
        }),
        action: "If the source never repeats a key, insert.",
        changes: [tuningForTable(facts, table).change("hoodie.datasource.write.operation", "insert")],
      }));
    }),
});
