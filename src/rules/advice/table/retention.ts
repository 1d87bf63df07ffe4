import { enumOf, numberOf } from "../../../catalog/config.js";
import { filterMap, median } from "../../../core/collections.js";
import type { Change } from "../../../core/finding.js";
import { count, duration, number } from "../../../core/format.js";
import { HOUR, MINUTE, type Millis } from "../../../core/units.js";
import { ingests, type TableHistory, tableName } from "../../../derive/table/history.js";
import { gapsBetween } from "../../../derive/table/pace.js";
import { isCompleted, isCompletedWrite } from "../../../readers/hudi/timeline.js";
import { defineRule, type Tuning, tuningForTable } from "../facts.js";

/** Each commit adds this many timeline files: three states for the commit, and three for its clean. */
const FILES_PER_COMMIT = 6;
const RETAINED = "hoodie.clean.commits.retained";

export default defineRule({
  id: "retention",
  about: "retention that is too short or too long for how often the table commits",
  needs: ["tables"],
  thresholds: {
    commits: { value: 15, why: "Fewer do not show a pace." },
    shortMinutes: { value: 60, why: "A query, or a stalled incremental reader, easily needs an hour." },
    timelineFiles: { value: 5000, why: "Where Hudi's design guidance says that loading the timeline slows." },
  },
  check: (facts, limits) =>
    facts.tables.flatMap((table) => {
      const { cadence, commits } = measureCommitPace(table);
      if (!cadence || commits < limits.commits) return [];
      const tuning = tuningForTable(facts, table);
      const pace = `${tableName(table)} commits every ${duration(cadence)}`;
      const evidence = table.instants.slice(-1).map(({ time }) => ({ kind: "instant" as const, time }));
      // Archival keeps about a third more than the cleaner: see `retaining`.
      const mostRetained = Math.floor(limits.timelineFiles / FILES_PER_COMMIT / 1.5);
      const shortMs = limits.shortMinutes * MINUTE;
      const enough = Math.ceil((2 * shortMs) / cadence);
      const retained = retainedByLastClean(table);
      // After a burst of commits the history is short, though it is long enough at the usual pace.
      if (table.retainedMs !== null && table.retainedMs < shortMs && retained < enough) {
        const remedy =
          retained < mostRetained
            ? {
                action: "Keep more commits, and have archival stay behind the cleaner.",
                changes: retaining(tuning, Math.min(enough, mostRetained)),
                risk: "Old file versions take more storage.",
              }
            : {
                action: "Commit less often: to keep more commits would slow the timeline.",
                risk: "New data waits longer.",
              };
        return {
          severity: "warning",
          title: `${pace}, and its last clean kept only ${duration(table.retainedMs)} of history.`,
          detail: "A query that runs longer, or an incremental reader that falls further behind, loses its files.",
          evidence,
          ...remedy,
        };
      }
      const kept = keptCommits(tuning, cadence);
      if (kept * FILES_PER_COMMIT <= limits.timelineFiles) return [];
      return {
        severity: "warning",
        title: `${pace}, and its settings keep ${count(kept, "commit")} active: about ${number(kept * FILES_PER_COMMIT)} timeline files.`,
        detail: "Every write and query lists them.",
        evidence,
        action: `Keep ${duration(mostRetained * cadence)} of history, or commit less often.`,
        changes: retaining(tuning, mostRetained),
      };
    }),
});

function measureCommitPace({ instants }: TableHistory): { cadence: Millis | null; commits: number } {
  const writes = instants.filter((each) => isCompletedWrite(each) && ingests(each, null) && each.start !== null);
  return { cadence: median(gapsBetween(writes)), commits: writes.length };
}

function retainedByLastClean({ instants, retainedMs }: TableHistory): number {
  const cleaned = instants.findLast((each) => each.action === "clean" && isCompleted(each))?.start;
  if (!cleaned || retainedMs === null) return 0;
  const starts = filterMap(instants.filter(isCompletedWrite), ({ start }) => start);
  return starts.filter((start) => start >= cleaned - retainedMs && start < cleaned).length;
}

/** Archival never takes a commit that the cleaner retains. */
function keptCommits({ settings }: Tuning, cadence: Millis): number {
  const byHours = enumOf(settings, "hoodie.clean.policy") === "KEEP_LATEST_BY_HOURS";
  const hours = numberOf(settings, "hoodie.clean.hours.retained") ?? 24;
  const retained = byHours ? Math.ceil((hours * HOUR) / cadence) : (numberOf(settings, RETAINED) ?? 0);
  return Math.max(retained, numberOf(settings, "hoodie.keep.max.commits") ?? 0);
}

/**
 * Proposes settings that retain this many commits. Archival's minimum is set a tenth above the cleaner's retention, and
 * its maximum a fifth above that.
 */
function retaining({ change }: Tuning, commits: number): Change[] {
  const least = Math.max(commits + 2, Math.ceil((commits * 11) / 10));
  const policy = change("hoodie.clean.policy", "KEEP_LATEST_COMMITS");
  return [
    ...(policy.current === null || policy.current === policy.proposed ? [] : [policy]),
    change(RETAINED, commits),
    change("hoodie.keep.min.commits", least),
    change("hoodie.keep.max.commits", Math.ceil((least * 12) / 10)),
  ];
}
