import { filterMap, groupBy } from "../../../core/collections.js";
import { count, duration } from "../../../core/format.js";
import { SECOND } from "../../../core/units.js";
import { lengthOf } from "../../../derive/run/model.js";
import { defineRule } from "../facts.js";
import { mergeIntoOneFinding, stageName } from "../hits.js";
import { unevenMs } from "../slots.js";
import { spreading } from "./parallelism.js";

export default defineRule({
  id: "too-few-tasks",
  about: "a long stage with fewer tasks than the cluster has slots",
  thresholds: {
    slotShare: { value: 0.5, why: "Tasks over slots. Other Spark tools warn when about half of the cores idle." },
    taskSeconds: { value: 5, why: "A shorter task is mostly start-up, which more tasks would only repeat." },
  },
  check(facts, limits) {
    const hits = filterMap(facts.stages, (phased) => {
      if (lengthOf(phased) < limits.taskSeconds * SECOND) return null;
      const { quantiles, numTasks, attempt } = phased.stage;
      if (attempt > 0 || (quantiles?.duration.p25 ?? 0) < limits.taskSeconds * SECOND) return null;
      const slots = facts.slots.during(phased);
      if (numTasks > slots * limits.slotShare) return null;
      return { phased, slots, stages: [phased], gainMs: unevenMs(phased, facts.slots) };
    });
    return [...groupBy(hits, ({ phased }) => phased.call.phase).values()].flatMap((inPhase) =>
      mergeIntoOneFinding(inPhase, "stage", ({ phased, slots }) => ({
        title: `For ${duration(lengthOf(phased))}, ${stageName(facts, phased)} ran ${count(phased.stage.numTasks, "task")} on ${count(slots, "slot")}.`,
        ...spreading(facts, phased),
      })),
    );
  },
});
