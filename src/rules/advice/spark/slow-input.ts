import { duration, percent } from "../../../core/format.js";
import { SECOND } from "../../../core/units.js";
import { lengthOf } from "../../../derive/run/model.js";
import { defineRule, stagesIn } from "../facts.js";
import { stagePointers } from "../hits.js";
import { totalWallMs } from "../slots.js";

// This rule gives no estimate of time to gain, because the log cannot tell how much of the user's own query is
// avoidable.
export default defineRule({
  id: "slow-input",
  about: "a run whose time goes to its own query or source, and not to Hudi",
  thresholds: {
    share: { value: 0.5, why: "Of the run. Beyond it, no tuning of Hudi can halve the time." },
    seconds: { value: 30, why: "A shorter read is not worth a look." },
  },
  check({ writes, timeline }, limits) {
    const stages = writes.flatMap((write) => stagesIn(write, "source-read"));
    const wallMs = totalWallMs(stages);
    const share = wallMs / lengthOf(timeline);
    if (!(share >= limits.share) || wallMs < limits.seconds * SECOND) return [];
    const python = totalWallMs(stages.filter(({ call }) => call.step === "python-code")) > wallMs / 2;
    return {
      severity: "info",
      title: `Reading and transforming the input took ${duration(wallMs)}, which is ${percent(share)} of the run.`,
      detail: "Spark shows this under Hudi's job descriptions, because Hudi's first action runs the query.",
      evidence: stagePointers(stages),
      action: python
        ? "Most of it runs Python code. Use built-in functions or a pandas UDF where you can."
        : "Tune the query or the source. Hudi's settings do not move this part.",
    };
  },
});
