import { count, number } from "../../../core/format.js";
import { commitsWithNewData, tableName } from "../../../derive/table/history.js";
import { defineRule } from "../facts.js";

export default defineRule({
  id: "empty-commits",
  about: "a writer that mostly commits nothing",
  needs: ["tables"],
  thresholds: {
    share: { value: 0.5, why: "Of the recent commits. The writer then polls at least twice as often as data comes." },
    commits: { value: 10, why: "Fewer empty commits are a quiet spell." },
  },
  check: ({ tables }, limits) =>
    tables.flatMap((table) => {
      const commits = commitsWithNewData(table);
      const empty = commits.filter(({ files, operation }) => files === 0 && operation !== "delete_partition");
      if (empty.length < limits.commits || empty.length < commits.length * limits.share) return [];
      return {
        severity: "info",
        title: `${number(empty.length)} of the last ${count(commits.length, "commit")} of ${tableName(table)} wrote nothing.`,
        detail: "Each still counts towards cleaning and archival, and so shortens the history that is kept.",
        evidence: empty.slice(-3).map(({ time }) => ({ kind: "instant", time })),
        action: "Run less often: a longer trigger interval, or `--min-sync-interval-seconds` for HoodieStreamer.",
        risk: "New data waits longer.",
      };
    }),
});
