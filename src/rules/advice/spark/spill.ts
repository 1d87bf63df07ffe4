import { filterMap } from "../../../core/collections.js";
import { size } from "../../../core/format.js";
import { MIB, SECOND } from "../../../core/units.js";
import { defineRule } from "../facts.js";
import { mergeIntoOneFinding, stageName } from "../hits.js";
import { scaledHeap } from "./heap.js";
import { parallelismChanges } from "./parallelism.js";

export default defineRule({
  id: "spill",
  about: "tasks that sort or join more than their memory holds",
  thresholds: {
    mibPerSecond: {
      value: 10,
      why: "Spark does not time a spill. This is a slow pace for a task to write one and read it back, so the bound is high.",
    },
  },
  check(facts, limits) {
    const hits = filterMap(facts.stages, (phased) => {
      const { metrics, taskTimeMs } = phased.stage;
      if (metrics.diskBytesSpilled === 0) return null;
      const spillingMs = (metrics.diskBytesSpilled / MIB / limits.mibPerSecond) * SECOND;
      return { phased, stages: [phased], gainMs: phased.wallMs * Math.min(1, spillingMs / taskTimeMs) };
    });
    return mergeIntoOneFinding(hits, "stage", ({ phased }) => {
      const { metrics, numTasks, quantiles } = phased.stage;
      const held = metrics.peakExecutionMemory || metrics.memoryBytesSpilled;
      const spillsInMost = (quantiles?.diskBytesSpilled.median ?? 0) > 0;
      const tasks = numTasks * Math.ceil(1 + metrics.memoryBytesSpilled / Math.max(held, 1));
      const changes = spillsInMost ? parallelismChanges(facts, phased, tasks) : [];
      return {
        title: `The tasks of ${stageName(facts, phased)} spilled ${size(metrics.diskBytesSpilled)} to disk.`,
        detail: spillsInMost
          ? "Most tasks spilled: each has too much data."
          : "A few tasks spilled: the data is uneven.",
        ...(changes.length > 0
          ? { action: "Split the work into more tasks.", changes, risk: "More and smaller files, if the stage writes." }
          : { action: "Give each task more memory.", changes: [scaledHeap(facts, 2)], risk: "A larger bill." }),
      };
    });
  },
});
