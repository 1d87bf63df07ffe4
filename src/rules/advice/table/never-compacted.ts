import { enumOf, numberOf } from "../../../catalog/config.js";
import { count, shellWord } from "../../../core/format.js";
import type { Setting } from "../../../core/setting.js";
import { SECOND } from "../../../core/units.js";
import { tableName } from "../../../derive/table/history.js";
import type { Instant } from "../../../readers/hudi/model.js";
import { isCompleted } from "../../../readers/hudi/timeline.js";
import { notApplicable } from "../../rule.js";
import { defineRule, tuningForTable } from "../facts.js";

const USUAL_TRIGGER = 5;
const USUAL_SECONDS = 3600;

export default defineRule({
  id: "never-compacted",
  about: "a Merge-on-Read table whose logs pile up",
  needs: ["tables"],
  thresholds: {
    triggers: { value: 2, why: "Commits since a compaction, over its trigger. Beyond 2, one was missed outright." },
  },
  check(facts, limits) {
    const tables = facts.tables.filter(({ properties }) => properties.type === "MERGE_ON_READ");
    if (tables.length === 0) return notApplicable("the table is not Merge-on-Read");
    return tables.flatMap((table) => {
      const compactions = table.instants.filter(({ requestedAs }) => requestedAs === "compaction");
      const last = compactions.findLast(isCompleted)?.time ?? "";
      const since = table.instants.filter(
        (each) => each.action === "deltacommit" && isCompleted(each) && each.time > last,
      );
      const { settings, change } = tuningForTable(facts, table);
      const hasLogs = table.commits.some(({ time, logFiles }) => time > last && logFiles > 0);
      const [first] = since;
      if (!first || !hasLogs || triggersIn(since, settings) <= limits.triggers) return [];
      const pending = compactions.find((each) => !isCompleted(each));
      const state =
        pending?.state === "inflight" ? "has begun, and not finished" : "is planned, and nothing has run it";
      const progress = pending ? `A compaction ${state}. ` : "";
      const inline = change("hoodie.compact.inline", true);
      const off = inline.current?.toLowerCase() !== "true";
      return {
        severity: "warning",
        title: `${tableName(table)} has had ${count(since.length, "delta commit")} ${last ? "since its last compaction" : "and shows no finished compaction"}.`,
        detail: `${progress}Snapshot queries merge ever more log files, and read-optimized ones see none of those changes.`,
        evidence: [{ kind: "instant", time: (pending ?? first).time }],
        action: off
          ? "Compact in the writer, unless another job is meant to."
          : `Find what blocks it: \`hudi-rca table health ${shellWord(table.location)}\`.`,
        changes: off ? [inline] : [],
        risk: "The writes that compact take longer, and the first has the whole backlog.",
      };
    });
  },
});

/** How many times over the delta commits have met the compaction's trigger. */
function triggersIn(deltas: Instant[], settings: Setting[]): number {
  const byCount = deltas.length / (numberOf(settings, "hoodie.compact.inline.max.delta.commits") ?? USUAL_TRIGGER);
  const seconds = ((deltas.at(-1)?.start ?? 0) - (deltas[0]?.start ?? 0)) / SECOND;
  const byTime = seconds / (numberOf(settings, "hoodie.compact.inline.max.delta.seconds") ?? USUAL_SECONDS);
  const strategy = enumOf(settings, "hoodie.compact.inline.trigger.strategy");
  if (strategy === "TIME_ELAPSED") return byTime;
  return strategy === "NUM_AND_TIME" ? Math.min(byCount, byTime) : byCount;
}
