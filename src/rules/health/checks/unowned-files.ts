import { sum } from "../../../core/collections.js";
import { count, size } from "../../../core/format.js";
import { defineCheck, healthy, unhealthy } from "../check.js";
import { describeScope, withoutData } from "../scope.js";
import { type RiskyRemedy, SAFE_DELETION } from "../ways-out.js";

// Proof: remove-dangling-file
const REMEDY: RiskyRemedy = {
  action:
    "A failed write or task left them; this is a known class of defect, not a mistake of yours. Committed data is intact, " +
    `but a batch that failed must be written again. ${SAFE_DELETION}`,
  loss: "Rows that only the removed files hold are lost, with no error. If the metadata table lists a removed file, queries fail until it is rebuilt.",
  precondition:
    "The writers are stopped, two independent checks agree that no commit owns the files, and a copy is kept.",
};

export const unownedFiles = defineCheck({
  id: "unowned-files",
  about: "data files that no commit owns",
  async check(context) {
    const { tallies, coverage } = await context.survey();
    if (tallies.length === 0) return withoutData(context);
    const [files, bytes] = [sum(tallies, (tally) => tally.unowned), sum(tallies, (tally) => tally.unownedBytes)];
    context.log.observe({ "unowned.files": files, "unowned.bytes": bytes });
    if (files === 0) return healthy(`No data file is left from a failed write, in ${describeScope(coverage)}.`);
    const summary =
      `${count(files, "data file")} (${size(bytes)}) ${files === 1 ? "belongs" : "belong"} to no commit, in ${describeScope(coverage)}. ` +
      "A reader that lists storage can take such a file for committed data.";
    return unhealthy(summary, { pattern: "HUDI-RCA-025", ...REMEDY });
  },
});
