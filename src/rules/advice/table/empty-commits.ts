import { count, number } from "../../../core/format.js";
import { commitsWithNewData, tableName } from "../../../derive/table/history.js";
import { proposeInWords } from "../../remedies/sentences.js";
import { defineRule, tuningForTable } from "../facts.js";

export default defineRule({
  id: "empty-commits",
  about: "a writer that mostly commits nothing",
  needs: ["tables"],
  thresholds: {
    share: { value: 0.5, why: "Of the recent commits. The writer then polls at least twice as often as data comes." },
    commits: { value: 10, why: "Fewer empty commits are a quiet spell." },
  },
  check: (facts, limits) =>
    facts.tables.flatMap((table) => {
      const commits = commitsWithNewData(table);
      const empty = commits.filter(({ files, operation }) => files === 0 && operation !== "delete_partition");
      if (empty.length < limits.commits || empty.length < commits.length * limits.share) return [];
      const pause = proposeInWords(
        tuningForTable(facts, table).job,
        { "--min-sync-interval-seconds": "higher" },
        (flag) => ` For HoodieStreamer in continuous mode, that is ${flag}.`,
      );
      return {
        severity: "info",
        title: `${number(empty.length)} of the last ${count(commits.length, "commit")} of ${tableName(table)} wrote nothing.`,
        detail: "Each still counts towards cleaning and archival, and so shortens the history that is kept.",
        evidence: empty.slice(-3).map(({ time }) => ({ kind: "instant", time })),
        action: `Run less often, with a longer trigger interval or schedule.${pause}`,
        risk: "New data waits longer.",
      };
    }),
});
