import { filterMap } from "../../../core/collections.js";
import { count, duration } from "../../../core/format.js";
import type { Phase } from "../../../core/phase.js";
import { taskCountExplainer } from "../../../derive/run/task-counts.js";
import { defineRule } from "../facts.js";
import { mergeIntoOneFinding, stageName } from "../hits.js";
import { parallelismChanges, TASKS_PER_SLOT } from "./parallelism.js";

/** These have a task for each file written, which no parallelism changes: see many-small-files. */
const PER_FILE: Phase[] = ["write", "commit", "metadata-write"];
/**
 * Settings are looked up for at most this many stages, because a streaming job repeats the same few stages many times.
 */
const STAGES_ASKED = 20;

export default defineRule({
  id: "tiny-tasks",
  about: "so many short tasks that starting them is most of the work",
  thresholds: {
    tasks: {
      value: 100,
      why: "Hudi runs a task for each file or partition in many steps, and fewer are not worth a setting.",
    },
    tasksPerSlot: { value: 25, why: "About ten times what Spark's tuning guide advises." },
    medianMs: { value: 200, why: "Spark's tuning guide calls 200 ms the shortest task that it runs efficiently." },
  },
  check(facts, limits) {
    const hits = filterMap(facts.stages, (phased) => {
      const { numTasks } = phased.stage;
      if (numTasks < limits.tasks || PER_FILE.includes(phased.call.phase)) return null;
      const { quantiles } = phased.stage;
      if (!quantiles || quantiles.duration.median > limits.medianMs) return null;
      const slots = Math.max(facts.slots.during(phased), 1);
      if (numTasks < slots * limits.tasksPerSlot) return null;
      const enough = slots * TASKS_PER_SLOT;
      const gainMs = Math.min(phased.wallMs, (numTasks * limits.medianMs) / slots) * (1 - enough / numTasks);
      return { phased, slots, enough, median: quantiles.duration.median, stages: [phased], gainMs };
    });
    return mergeIntoOneFinding(hits, "stage", ({ phased, slots, enough, median }) => {
      const largest = hits.toSorted((a, b) => b.gainMs - a.gainMs).slice(0, STAGES_ASKED);
      const asked = largest.flatMap((hit) => parallelismChanges(facts, hit.phased, enough));
      const set = asked.filter(({ current }) => current !== null);
      const changes = [...new Map((set.length > 0 ? set : asked).map((change) => [change.key, change])).values()];
      const detail = changes.length === 0 && taskCountExplainer(facts.timeline)(phased);
      return {
        title: `A typical task of ${stageName(facts, phased)} took ${duration(median)}, and there were ${count(phased.stage.numTasks, "task")} for ${count(slots, "slot")}.`,
        ...(detail && { detail }),
        action: changes.length > 0 ? "Lower the parallelism." : "Give the stage fewer and larger inputs.",
        changes,
        risk: "Each task holds more: a much larger batch may spill.",
      };
    });
  },
});
