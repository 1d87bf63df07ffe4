import { groupBy, minBy } from "../../../core/collections.js";
import { count } from "../../../core/format.js";
import type { PhasedStage } from "../../../derive/run/model.js";
import { defineRule, operationOf, tuningFor } from "../facts.js";
import { mergeIntoOneFinding, writeName } from "../hits.js";
import { totalWallMs } from "../slots.js";
import { SORT_MODE } from "./parallelism.js";

export default defineRule({
  id: "input-computed-twice",
  about: "a write's input that is read and transformed more than once",
  check(facts) {
    const hits = runsOfInput(facts.stages).flatMap((stages) =>
      [...groupBy(stages, scanIdentity)].flatMap(([scan, passes]) => {
        const last = passes.at(-1);
        if (scan === null || !last || passes.length < 2 || last.operation === null) return [];
        // Even if the input were persisted, it would have to be computed once, so the cheapest pass is not counted as a
        // gain.
        const kept = minBy(passes, ({ wallMs }) => wallMs)?.wallMs ?? 0;
        return { last, stages: passes, gainMs: totalWallMs(passes) - kept };
      }),
    );
    return mergeIntoOneFinding(hits, "write", ({ last, stages }) => {
      const operation = operationOf(facts, last);
      const unsorted = tuningFor(facts, operation).change(SORT_MODE, "NONE");
      const title = `The input of ${operation ? writeName(operation) : "a write"} was computed ${count(stages.length, "time")}.`;
      if (operation?.type !== "bulk_insert" || unsorted.current?.toUpperCase() !== "GLOBAL_SORT") {
        return {
          title,
          detail: "An action such as `count`, a sort or a second write runs the whole query again.",
          action: "Drop the extra action, or `persist()` the DataFrame ahead of it.",
          risk: "A persisted input takes memory and disk on the executors.",
        };
      }
      return {
        title,
        detail: "A global sort runs the input once to sample its keys, and again to sort it.",
        action: "`persist()` the DataFrame before the write or, if the order does not matter, do not sort.",
        changes: [unsorted],
        risk: "Unsorted files have overlapping key ranges, and each task writes a file in every partition that it meets.",
      };
    });
  },
});

/** The stages of each operation's input, with the job's own stages that ran just before it. */
function runsOfInput(stages: Iterable<PhasedStage>): PhasedStage[][] {
  const runs: PhasedStage[][] = [[]];
  let owner: number | null = null;
  for (const phased of stages) {
    const { phase, fused } = phased.call;
    if (phase !== "source-read" && phase !== "non-hudi" && !fused.includes("source-read")) continue;
    if (owner !== null && phased.operation !== owner) runs.push([]);
    owner = phased.operation;
    runs.at(-1)?.push(phased);
  }
  return runs;
}

/**
 * Returns a string that is the same for stages that read the same records from the source. It is `null` if a persisted
 * RDD may have supplied the records instead.
 */
function scanIdentity({ stage: { rdds, metrics, attempt }, call }: PhasedStage): string | null {
  const cached = rdds.some(({ storageLevel }) => storageLevel !== null) && call.phase !== "write";
  if (cached || attempt > 0 || metrics.inputRecords === 0) return null;
  return `${metrics.inputRecords} ${rdds.flatMap(({ parentIds, scope, name }) => (parentIds.length === 0 ? (scope ?? name) : []))}`;
}
