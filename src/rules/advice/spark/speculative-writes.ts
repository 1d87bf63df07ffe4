import { sum } from "../../../core/collections.js";
import { count } from "../../../core/format.js";
import type { Phase } from "../../../core/phase.js";
import { defineRule, tuningFor } from "../facts.js";
import { stagePointers } from "../hits.js";

const WRITING: Phase[] = ["write", "compaction", "clustering", "metadata-write"];

export default defineRule({
  id: "speculative-writes",
  about: "two copies of a task that write the same file group",
  check(facts) {
    const stages = facts.stages.filter(
      ({ stage, call }) => stage.speculation?.launched && WRITING.includes(call.phase),
    );
    if (stages.length === 0) return [];
    const copies = sum(stages, ({ stage }) => stage.speculation?.launched ?? 0);
    return {
      severity: "warning",
      title: `Spark started ${count(copies, "speculative copy", "speculative copies")} of tasks that write Hudi files.`,
      detail:
        "Each copy writes a file of its own. The commit deletes the extra ones, but can miss one that is still being written.",
      evidence: stagePointers(stages),
      action: "Turn speculation off for this job.",
      changes: [tuningFor(facts, null).change("spark.speculation", false)],
      risk: "A slow host is no longer worked around.",
    };
  },
});
