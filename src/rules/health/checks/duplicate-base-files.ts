import { sum } from "../../../core/collections.js";
import { count, series } from "../../../core/format.js";
import { defineCheck, healthy, unhealthy } from "../check.js";
import { describeScope, partitionsWith, withoutData } from "../scope.js";
import { type RiskyRemedy, SAFE_DELETION } from "../ways-out.js";

// Proof: remove-second-base-file
const REMEDY: RiskyRemedy = {
  action: `A retried task wrote each twice. Compare the count of rows with that of distinct keys to see whether queries are affected. Hold back writes and compaction until the untracked file is gone, since they can keep its rows and lose the committed ones. ${SAFE_DELETION}`,
  loss: "Rows that only the removed file holds are lost, with no error. A pending compaction whose plan names that file fails from then on.",
  precondition:
    "Two independent checks show that the table does not need the file, no pending plan names it, and a copy of it is kept.",
};

export const duplicateBaseFiles = defineCheck({
  id: "duplicate-base-files",
  about: "two base files in one file slice",
  async check(context) {
    const { tallies, coverage } = await context.survey();
    if (tallies.length === 0) return withoutData(context);
    const slices = sum(tallies, (tally) => tally.duplicatedSlices);
    const partitions = partitionsWith(tallies, (tally) => tally.duplicatedSlices);
    context.log.observe({ "duplicated.slices": slices, partitions });
    if (slices === 0) return healthy(`No file slice has two base files, in ${describeScope(coverage)}.`);
    const summary = `${count(slices, "file slice has", "file slices have")} more than one base file, in ${series(partitions, 3)}; a reader that lists storage may take either.`;
    return unhealthy(summary, { pattern: "HUDI-RCA-028", ...REMEDY });
  },
});
