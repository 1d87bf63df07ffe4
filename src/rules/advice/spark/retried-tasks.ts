import { filterMap, maxBy } from "../../../core/collections.js";
import { lazy } from "../../../core/data.js";
import { count } from "../../../core/format.js";
import { gist } from "../../../core/gist.js";
import { defineRule } from "../facts.js";
import { mergeIntoOneFinding, stageName } from "../hits.js";

export default defineRule({
  id: "retried-tasks",
  about: "work that failed and was done again",
  check(facts) {
    const recovered = lazy(() => new Set(facts.stages.map(({ stage }) => stage.id)));
    const hits = filterMap(facts.timeline.stages, (phased) => {
      const { id, attempt, metrics, wastedTimeMs } = phased.stage;
      if ((attempt === 0 && metrics.numFailedTasks === 0) || !recovered().has(id)) return null;
      // At worst every failed task held the whole stage up.
      return { phased, stages: [phased], gainMs: attempt > 0 ? phased.wallMs : Math.min(phased.wallMs, wastedTimeMs) };
    });
    return mergeIntoOneFinding(hits, "stage", ({ phased }) => {
      const failures = hits.flatMap((hit) => hit.phased.stage.failures);
      const usual = maxBy(failures, (failure) => failure.count);
      const reason = [usual?.className ?? usual?.reason, usual?.message?.split("\n", 1)[0]].filter(Boolean).join(": ");
      const { attempt, metrics } = phased.stage;
      const name = stageName(facts, phased);
      return {
        title:
          attempt > 0
            ? `Spark ran ${name} again.`
            : `In ${name}, ${count(metrics.numFailedTasks, "task")} failed and ran again.`,
        ...(reason && { detail: `The usual reason: ${gist(reason, 200)}` }),
        action: "Remove the cause. The log of the executor that failed has it: give that to `hudi-rca diagnose`.",
        risk: "None. Left alone, the run fails once a task is out of attempts.",
      };
    });
  },
});
