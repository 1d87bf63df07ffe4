import { count, shellWord } from "../../../core/format.js";
import { limitFromTrigger, measureBacklog, readTrigger } from "../../../derive/table/backlog.js";
import { tableName } from "../../../derive/table/history.js";
import { SettingsReader } from "../../../derive/table/writer.js";
import { notApplicable } from "../../rule.js";
import { defineRule, tuningForTable } from "../facts.js";

export default defineRule({
  id: "never-compacted",
  about: "a Merge-on-Read table whose logs pile up",
  needs: ["tables"],
  // This drops only the health check's doubt. Its fault has the id of its pattern, and covers this rule.
  covers: ["compaction"],
  thresholds: {
    triggers: { value: 2, why: "Commits since a compaction, over its trigger. Beyond 2, one was missed outright." },
  },
  check(facts, limits) {
    const tables = facts.tables.filter(({ properties }) => properties.type === "MERGE_ON_READ");
    if (tables.length === 0) return notApplicable("the table is not Merge-on-Read");
    return tables.flatMap((table) => {
      const backlog = measureBacklog(table.instants);
      const { last, deltas, plans } = backlog;
      const { settings, change } = tuningForTable(facts, table);
      const hasLogs = table.commits.some(({ time, logFiles }) => time > (last?.time ?? "") && logFiles > 0);
      const [first] = deltas;
      if (!first || !hasLogs) return [];
      const reader = new SettingsReader({ settings, version: facts.version, applyAllDefaults: true, flink: false });
      const trigger = readTrigger(reader, "hoodie.compact.inline");
      if (deltas.length <= limitFromTrigger(trigger, backlog, limits.triggers)) return [];
      const [pending] = plans;
      const state =
        pending?.state === "inflight" ? "has begun, and not finished" : "is planned, and nothing has run it";
      const progress = pending ? `A compaction ${state}. ` : "";
      const inline = change("hoodie.compact.inline", true);
      const off = inline.current?.toLowerCase() !== "true";
      return {
        severity: "warning",
        table: tableName(table),
        title: `${tableName(table)} has had ${count(deltas.length, "delta commit")} ${last ? "since its last compaction" : "and shows no finished compaction"}.`,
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
