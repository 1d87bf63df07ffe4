import { filterMap } from "../../../core/collections.js";
import { percent } from "../../../core/format.js";
import { defineRule } from "../facts.js";
import { mergeIntoOneFinding, stageName } from "../hits.js";
import { scaledHeap } from "./heap.js";

export default defineRule({
  id: "gc-pressure",
  about: "tasks that stand still for garbage collection",
  thresholds: { share: { value: 0.1, why: "Of a stage's task time. Spark's own UI marks an executor red from 10%." } },
  check(facts, limits) {
    const hits = filterMap(facts.stages, (phased) => {
      const { jvmGcTime, executorRunTime } = phased.stage.metrics;
      const share = Math.min(1, jvmGcTime / Math.max(executorRunTime, 1));
      return share > 0 && share >= limits.share
        ? { phased, share, stages: [phased], gainMs: phased.wallMs * share }
        : null;
    });
    return mergeIntoOneFinding(hits, "stage", ({ phased, share }) => ({
      title: `Garbage collection took ${percent(share)} of ${stageName(facts, phased)}.`,
      ...(["write", "compaction"].includes(phased.call.phase) && {
        detail: "Each task that merges keeps the new records of its file group on the heap, beside what Spark caches.",
      }),
      action: "Give the tasks more heap, or run fewer of them on each executor.",
      changes: [scaledHeap(facts, 2)],
      risk: "A larger bill, or fewer executors on each host.",
    }));
  },
});
