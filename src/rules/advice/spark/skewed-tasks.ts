import { keyIn } from "../../../catalog/config.js";
import { filterMap, groupBy } from "../../../core/collections.js";
import { duration, percent } from "../../../core/format.js";
import { SECOND } from "../../../core/units.js";
import { lengthOf, type PhasedStage } from "../../../derive/run/model.js";
import { timeSkew } from "../../../derive/run/skew.js";
import { type AdviceFacts, defineRule, operationOf, tuningFor } from "../facts.js";
import { mergeIntoOneFinding, stageName, type Wording } from "../hits.js";
import { unevenMs } from "../slots.js";
import { SORT_MODE, spreading } from "./parallelism.js";

const KEY_SORTING = "hoodie.bloom.index.fileid.key.sorting.enable";

export default defineRule({
  id: "skewed-tasks",
  about: "one task that holds its stage up while other cores wait",
  thresholds: {
    ratio: { value: 5, why: "Slowest over typical task. Other Spark tools draw the line between 3 and 10." },
    slowestSeconds: { value: 3, why: "The first task in a JVM can spend this long on loading classes." },
  },
  check(facts, limits) {
    const hits = filterMap(facts.stages, (phased) => {
      if (lengthOf(phased) < limits.slowestSeconds * SECOND) return null;
      const { max = 0, typical = 0, ratio = 0 } = timeSkew(phased.stage) ?? {};
      if (max < limits.slowestSeconds * SECOND || ratio < limits.ratio) return null;
      return { phased, max, typical, stages: [phased], gainMs: Math.min(unevenMs(phased, facts.slots), max - typical) };
    });
    return [...groupBy(hits, ({ phased }) => phased.call.phase).values()].flatMap((inPhase) =>
      mergeIntoOneFinding(inPhase, "stage", ({ phased, max, typical }) => ({
        title: `One task of ${stageName(facts, phased)} took ${duration(max)}, and a typical one ${duration(typical)}${load(phased)}.`,
        ...remedy(facts, phased),
      })),
    );
  },
});

function load({ stage: { slowestTask: slowest, metrics } }: PhasedStage): string {
  const all = metrics.shuffleReadRecords + metrics.inputRecords;
  return slowest && all > 0
    ? `; it had ${percent((slowest.shuffleReadRecords + slowest.inputRecords) / all)} of the records`
    : "";
}

function remedy(facts: AdviceFacts, phased: PhasedStage): Omit<Wording, "title"> {
  const operation = operationOf(facts, phased);
  const { change } = tuningFor(facts, operation);
  if (phased.call.step === "bloom-probe") {
    return {
      detail: "A few files draw most of the key comparisons.",
      action: "Sort the comparisons and split them evenly.",
      changes: [
        change("hoodie.bloom.index.bucketized.checking", false),
        ...(keyIn(KEY_SORTING, facts.version) ? [change(KEY_SORTING, true)] : []),
      ],
      risk: "The sort costs a pass over the keys.",
    };
  }
  const sorting = change(SORT_MODE, "GLOBAL_SORT");
  if (
    phased.call.phase === "write" &&
    operation?.type === "bulk_insert" &&
    /^PARTITION_PATH/i.test(sorting.current ?? "")
  ) {
    return {
      detail: "This sort mode sends each partition of the table to one task.",
      action: "Let a range sort split the large partitions.",
      changes: [sorting],
      risk: "The sort reads the input twice: persist a costly one.",
    };
  }
  if (phased.call.phase === "source-read" && phased.stage.metrics.shuffleReadRecords > 0) {
    return {
      detail: "This is the job's own join or aggregation, ahead of Hudi.",
      action: "Look for a very common or null key in it, and salt that key or handle it apart.",
      risk: "Filtering that key out would keep its rows from the table.",
    };
  }
  return spreading(facts, phased);
}
