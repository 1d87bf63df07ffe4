// What the first write does besides writing: it rolls back what is unfinished, compacts, and builds indexes.
import { booleanOf } from "../../catalog/config.js";
import { groupBy } from "../../core/collections.js";
import type { Pointer } from "../../core/finding.js";
import { count, series } from "../../core/format.js";
import type { PendingInstant } from "../../derive/table/model.js";
import { notApplicable } from "../rule.js";
import { defineRule, isMergeOnRead, proposals, reaches } from "./facts.js";
import { isFrom } from "./releases.js";

const MOST_POINTERS = 20;
const COLUMN_STATS = "hoodie.metadata.index.column.stats.enable";

const pointersTo = (instants: readonly PendingInstant[]): Pointer[] =>
  instants.slice(0, MOST_POINTERS).map(({ time }) => ({ kind: "instant", time }));

export const pendingWrites = defineRule({
  id: "pending-write",
  about: "an unfinished write, which the upgrade rolls back even if its job still runs",
  async check({ pending, version, nextVersion }) {
    if (nextVersion === version) return notApplicable("the table keeps its version");
    const writes = (await pending()).filter(({ kind }) => kind === "write");
    if (writes.length === 0) return [];
    const isRunning = writes.some(({ writer }) => writer === "alive");
    return {
      effect: "irreversible",
      severity: isRunning ? "critical" : "warning",
      title: `The upgrade will roll back ${count(writes.length, "unfinished write")}${isRunning ? ", although a job still seems to be at work" : ""}.`,
      detail:
        "It does so under any policy for failed writes, and does not look at heartbeats. Committed rows are not touched.",
      evidence: pointersTo(writes),
      // Proof: test/rules/upgrade/trials.test.ts
      action:
        "Let every writer finish, and stop it, before the new release starts. Run a batch again if its write had failed.",
    };
  },
});

/** The kinds of pending service that the lab has upgraded a table with. Its rows stayed right each time. */
const TRIED_SERVICES = ["compaction", "clustering", "clean", "rollback"];

export const pendingServices = defineRule({
  id: "pending-service",
  about: "a compaction, clustering or other service that is pending across the upgrade",
  async check({ pending, version, nextVersion }) {
    if (nextVersion === version) return notApplicable("the table keeps its version");
    const services = (await pending()).filter(({ kind }) => kind !== "write");
    if (services.length === 0) return [];
    const kinds = groupBy(services, ({ kind }) => kind);
    const untried = [...kinds.keys()].filter((kind) => !TRIED_SERVICES.includes(kind));
    const listed = series(Array.from(kinds, ([kind, instants]) => count(instants.length, `pending ${kind}`)));
    return {
      effect: "note",
      severity: untried.length > 0 ? "warning" : "info",
      title: `The table has ${listed}.`,
      detail:
        untried.length > 0
          ? `Whether a pending ${series(untried, 5, "or")} survives an upgrade has not been tried.`
          : "Such a plan is carried over, and the new release can finish it. A job of the old release cannot.",
      evidence: pointersTo(services),
      action: `${untried.length > 0 ? "Finish it with the old release first. " : ""}Stop any separate job that runs table services before the upgrade.`,
    };
  },
});

export const fullCompaction = defineRule({
  id: "full-compaction",
  about: "the compaction of every log file, which the upgrade runs within the first write",
  check(facts) {
    if (!isMergeOnRead(facts) || !(reaches(facts, 8) || reaches(facts, 9)))
      return notApplicable("the upgrade compacts nothing");
    return {
      effect: "note",
      severity: "info",
      title:
        "The first write compacts the log files of the whole table, whatever limits the writer sets on compaction.",
      evidence: [],
      action:
        "Give that run the time and memory of a full compaction, or compact with the old release first. `hudi-rca table layout` shows how much is in logs.",
    };
  },
});

export const newIndexes = defineRule({
  id: "column-stats-built",
  about: "the index of column statistics, which a Spark writer of 1.x builds by default",
  check(facts) {
    const { table, settings, target, current, writer } = facts;
    const isNewDefault = isFrom(target, "1.0.1") && !isFrom(current[0] as string, "1.0.1") && !writer.flink;
    const keepsMetadata =
      booleanOf(settings ?? [], "hoodie.metadata.enable") ?? table.properties.metadataPartitions.includes("files");
    const isSettled =
      table.properties.metadataPartitions.includes("column_stats") || booleanOf(settings ?? [], COLUMN_STATS) !== null;
    if (!isNewDefault || !keepsMetadata || isSettled) return [];
    return {
      effect: "note",
      severity: "info",
      title: `Hudi ${target} keeps column statistics by default, so its first write reads the footer of every data file, and later writes do more work.`,
      evidence: [],
      action: "To keep the writes as they are, switch the index off.",
      changes: proposals(facts, { [COLUMN_STATS]: false }),
      // Proof: column-stats-off
      loss: "Nothing that the table has today. Queries cannot skip files by these statistics.",
      precondition: "Every writer gets the same setting.",
      ...(settings === null && { unconfirmed: true }),
    };
  },
});
