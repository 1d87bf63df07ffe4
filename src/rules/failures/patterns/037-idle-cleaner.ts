// Why nothing is cleaned: the cleaner is off, it waits for a compaction, or it has nothing to do.

import { booleanOf } from "../../../catalog/config.js";
import { pattern } from "../../../catalog/patterns.js";
import { count, shellWord } from "../../../core/format.js";
import { measureBacklog } from "../../../derive/table/backlog.js";
import { activeTimeline } from "../../../derive/table/timeline.js";
import { propose } from "../../remedies/job.js";
import { quoteSetting } from "../../remedies/sentences.js";
import { notApplicable } from "../../rule.js";
import { isFlink } from "../conditions.js";
import { claim, type Facts } from "../facts.js";
import { defineRule, type PatternCode, patternFinding, pointersTo } from "../pattern-code.js";

const ID = "HUDI-RCA-037";
const SWITCHES = ["hoodie.table.services.enabled", "hoodie.clean.automatic"];

const switchedOff = ({ settings }: Facts): string[] => SWITCHES.filter((key) => booleanOf(settings, key) === false);

const cleanerOff = defineRule({
  id: "cleaner-switched-off",
  about: "a writer whose settings turn cleaning off",
  needs: ["symptom", "writer"],
  symptoms: ["no-cleaning"],
  check(facts) {
    const keys = switchedOff(facts);
    if (keys.length === 0) return [];
    const job = { settings: facts.settings, version: facts.hudiVersion?.value ?? null };
    return {
      severity: "warning",
      title: `The writer does not clean, because it has ${keys.map((key) => quoteSetting(key, false)).join(" and ")}.`,
      detail: "Old file versions then stay until a separate cleaner job removes them.",
      evidence: pointersTo(facts, ...keys),
      action:
        "If a separate job is meant to clean this table, find out why it does not run. Otherwise let the writer clean.",
      changes: keys.map((key) => propose(job, key, "true")),
    };
  },
});

const awaitsCompaction = defineRule({
  id: "cleaner-awaits-compaction",
  about: "a Merge-on-Read table that has no old file version to clean, because it is not compacted",
  needs: ["symptom", "table"],
  symptoms: ["no-cleaning"],
  covers: ["compaction"],
  async check(facts) {
    const { table, doubts } = facts;
    if (!doubts.some(({ id }) => id === "compaction")) return notApplicable("No compaction looks overdue.");
    const { last, deltas } = measureBacklog((await activeTimeline(table)).instants);
    const compactors = isFlink(facts)
      ? "the Flink job, with `compaction.schedule.enabled` and `compaction.async.enabled`"
      : "`hoodie.compact.inline`, a streaming job's async compaction";
    const since = last ? `since compaction ${last.time}` : "and no compaction";
    return {
      severity: "warning",
      title: `The table has had ${count(deltas.length, "delta commit")} ${since}, so the cleaner has no old file version to remove.`,
      detail:
        "A delta commit adds log files to the newest file slice. Only a compaction starts a new slice and leaves an old one.",
      evidence: [{ kind: "file", path: table.location }],
      action: `Find out what is meant to compact this table: ${compactors}, or a separate job. By default it happens every 5 delta commits. \`hudi-rca table timeline ${shellWord(table.location)}\` shows whether one is planned.`,
    };
  },
});

const nothingToClean = defineRule({
  id: "nothing-to-clean",
  about: "a cleaner that removes nothing because nothing is due",
  needs: ["symptom", "faults"],
  symptoms: ["no-cleaning"],
  check(facts) {
    const { faults, doubts, tableChecks, table, evidence } = facts;
    const path = table?.location ?? evidence.healthReports[0]?.source;
    const keepsUp = tableChecks.some(({ id, status }) => id === "cleaner" && status === "clear");
    const hasOtherCause =
      switchedOff(facts).length > 0 ||
      doubts.some(({ id }) => id === "compaction") ||
      faults.some((fault) => pattern(fault.pattern ?? "")?.symptoms.includes("no-cleaning"));
    if (path === undefined || !keepsUp || hasOtherCause) return notApplicable("Something may hold the cleaner back.");
    return patternFinding(ID, "medium", [
      claim("The health check finds the cleaner up to date.", { kind: "file", path }),
    ]);
  },
});

export const idleCleaner: PatternCode = { ids: [ID], rules: [cleanerOff, awaitsCompaction, nothingToClean] };
