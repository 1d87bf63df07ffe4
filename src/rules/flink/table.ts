// What a Flink job's options, or their absence, have done to its table.
import { booleanOf, pointersToKeys } from "../../catalog/config.js";
import { median } from "../../core/collections.js";
import type { Pointer } from "../../core/finding.js";
import { count, size } from "../../core/format.js";
import { MIB } from "../../core/units.js";
import { linePointer } from "../../derive/run/driver/model.js";
import { type ActiveTimeline, newestWithinBudget } from "../../derive/table/timeline.js";
import { isCompleted } from "../../readers/hudi/table.js";
import { propose } from "../remedies/job.js";
import { proposeInWords } from "../remedies/sentences.js";
import { notApplicable, notGiven } from "../rule.js";
import { defineRule, type FlinkFacts } from "./facts.js";
import {
  appends,
  BOOTSTRAP,
  CHECKPOINT_INTERVAL,
  CLUSTERING_NEEDS_PLANNER,
  hasStateIndex,
  howToRunPlans,
  isOn,
  OFFLINE_JOBS,
  plansOption,
  runsOption,
  type Service,
  TABLE_TYPE,
  writesLogs,
} from "./writer.js";

const shown = ({ settings }: FlinkFacts, ...keys: string[]): Pointer[] => pointersToKeys(settings, keys);

const REQUESTED_AS: Record<Service, string[]> = {
  compaction: ["compaction"],
  clustering: ["replacecommit", "clustering"],
};
const HARM: Record<Service, string> = {
  compaction:
    "Log files pile up, read-optimized queries see none of their rows, and nothing after the plan can be archived.",
  clustering: "Small files are never merged, and nothing after the plan can be archived.",
};

const hasEverRun = ({ instants }: ActiveTimeline, service: Service): boolean =>
  instants.some((instant) => isCompleted(instant) && REQUESTED_AS[service].includes(instant.requestedAs ?? ""));

const plansNotRun = defineRule({
  id: "flink-plans-not-run",
  about: "compaction or clustering that a Flink job plans and nothing runs",
  needs: ["timeline", "pending"],
  symptoms: ["stalled", "stale-reads", "no-cleaning", "small-files"],
  covers: [
    "flink-compaction-off",
    "flink-clustering-off",
    "flink-rows-wait-in-logs",
    "compaction",
    "log-backlog",
    "reader-may-miss-writes",
  ],
  thresholds: {
    laterWrites: { value: 3, why: "A job that runs its own plans takes one up at the next checkpoint." },
  },
  check(facts, { laterWrites }) {
    const { pending, timeline, settings, hasWholeConfig } = facts;
    return (["compaction", "clustering"] as const).flatMap((service) => {
      const plans = pending.filter(({ kind }) => kind === service);
      const [oldest] = plans;
      const option = runsOption(service);
      const isLeftToOthers = booleanOf(settings, option) === false || (hasWholeConfig && !isOn(facts, option));
      // Where a plan has been started or completed, some job runs them, and the health checks judge its pace.
      const hasRunner = hasEverRun(timeline, service) || plans.some(({ state }) => state === "inflight");
      if (!oldest || oldest.laterWrites < laterWrites || !isLeftToOthers || hasRunner) return [];
      if (service === "clustering" && !appends(facts)) return [];
      return {
        severity: "warning",
        title: `Flink plans ${service} and nothing runs it: \`${option}\` is false, and plan ${oldest.time} has waited through ${count(oldest.laterWrites, "commit")}.`,
        detail: `The active timeline shows no ${service} that any other job has run. ${HARM[service]}`,
        evidence: [{ kind: "instant" as const, time: oldest.time }, ...shown(facts, option)],
        action: howToRunPlans(service),
        changes: [propose(facts, option, true)],
        ...(service === "clustering" && { risk: CLUSTERING_NEEDS_PLANNER }),
      };
    });
  },
});

const rowsWaitInLogs = defineRule({
  id: "flink-rows-wait-in-logs",
  about: "rows that Flink has put in log files, which a read-optimized query does not see before a compaction",
  needs: ["symptom"],
  covers: ["reader-may-miss-writes"],
  symptoms: ["stale-reads"],
  check(facts) {
    if (facts.symptom !== "stale-reads" || !writesLogs(facts))
      return notApplicable("The job is not known to write log files.");
    const off = [plansOption("compaction"), runsOption("compaction")].find((option) => !isOn(facts, option));
    const why = off
      ? `this job runs no compaction, because \`${off}\` is false`
      : "a compaction has made base files of them";
    const snapshot = "To see every commit, query the snapshot, which in Hive is the table whose name ends in `_rt`.";
    return {
      severity: "warning",
      title: `Flink writes this Merge-on-Read table's rows to log files. A read-optimized query, such as one of Hive's \`_ro\` table, does not see them${off ? ", and" : " until"} ${why}.`,
      detail:
        "Flink puts even new rows in log files, so such a query is empty until the first compaction. The connector that comes with Trino reads in this way too. The evidence does not show which kind of query you run.",
      evidence: shown(facts, TABLE_TYPE, ...(off ? [off] : [])),
      action: off
        ? `${snapshot} If no other job compacts the table, such as \`${OFFLINE_JOBS.compaction}\`, let this one.`
        : `${snapshot} By default Flink compacts after every 5 commits (\`compaction.delta_commits\`), and it commits only at a checkpoint that has new rows. \`hudi-rca table timeline <table>\` shows the last compaction.`,
      ...(off && {
        changes: [
          propose(facts, plansOption("compaction"), true),
          propose(facts, runsOption("compaction"), true),
        ].filter(({ key }) => !isOn(facts, key)),
      }),
    };
  },
});

const indexStartsEmpty = defineRule({
  id: "flink-index-starts-empty",
  about: "a Flink job that starts with an empty state index on a table that has rows",
  needs: ["job"],
  check(facts) {
    const { job, timeline, settings } = facts;
    if (!hasStateIndex(facts) || booleanOf(settings, BOOTSTRAP) !== false || job.startedFromState !== false) return [];
    const { started, firstInstant } = job;
    if (!started || firstInstant === null) return [];
    // Archival leaves the job's first instant off the timeline, and everything older with it.
    const older = timeline?.writes.filter(({ time }) => time < firstInstant).length ?? 0;
    const earlier = timeline ? older : job.earlierCommits;
    if (earlier === 0) return timeline ? [] : notGiven("needs the table");
    return {
      severity: "warning",
      title: `The job started with an empty index on a table that had ${count(earlier, "commit")}, so an update of an older row can become a second row.`,
      detail: `Flink keeps this index in its state. The job restored no checkpoint or savepoint, and \`${BOOTSTRAP}\` is off.`,
      evidence: [linePointer(job, started), ...shown(facts, BOOTSTRAP)],
      // Proof: flink-load-index
      action:
        "Count the damage with `hudi-rca table duplicates <table>`. Start the job once with the index loaded from the table, and from then on restart it from a checkpoint or savepoint.",
      changes: [propose(facts, BOOTSTRAP, true)],
      risk: "The first checkpoint waits until every key has been read, so it may need a longer timeout. Rows that are stored twice already stay so.",
    };
  },
});

const RECENT_COMMITS = 20;

const smallFiles = defineRule({
  id: "flink-small-files",
  about: "append mode that leaves small files at every checkpoint, with no clustering",
  needs: ["timeline", "pending"],
  symptoms: ["small-files"],
  covers: ["flink-appends-unclustered", "mergeable-files"],
  thresholds: {
    commits: { value: 10, why: "Fewer do not show what a checkpoint usually brings." },
    mib: { value: 12, why: "A tenth of the 120 MB at which Flink closes a file by default." },
  },
  async check(facts, { commits, mib }) {
    const { timeline, pending } = facts;
    if (hasEverRun(timeline, "clustering") || pending.some(({ kind }) => kind === "clustering")) return [];
    const recent = newestWithinBudget(timeline.writes.slice(-RECENT_COMMITS));
    const read = await timeline.table.map(recent, (instant) => timeline.table.commit(instant));
    // An insert that adds rows to a file which exists is not in append mode.
    const appended = read.flatMap((commit) =>
      commit?.operation === "insert" && commit.stats.every(({ prevCommit }) => prevCommit === null)
        ? [commit.stats]
        : [],
    );
    const sizes = appended.flat().map(({ totalWriteBytes }) => totalWriteBytes);
    const typical = median(sizes) ?? Infinity;
    if (appended.length < commits || typical >= mib * MIB) return [];
    const largerFiles = proposeInWords(
      facts,
      { "write.tasks": "lower", [CHECKPOINT_INTERVAL]: "higher" },
      (settings) => ` You also get larger files with ${settings}.`,
    );
    return {
      severity: "warning",
      title: `Append mode is leaving small files: the last ${count(appended.length, "commit")} added ${count(sizes.length, "file")} with a median size of ${size(typical)}, and nothing merges them.`,
      detail:
        "Each write task starts a new file in each partition at every checkpoint. It writes no log files, so compaction has nothing to do.",
      evidence: recent.slice(-1).map(({ time }) => ({ kind: "instant", time })),
      action: `Turn clustering on.${largerFiles}`,
      changes: [propose(facts, runsOption("clustering"), true), propose(facts, plansOption("clustering"), true)],
      risk: CLUSTERING_NEEDS_PLANNER,
    };
  },
});

export const FLINK_TABLE_RULES = [plansNotRun, indexStartsEmpty, smallFiles, rowsWaitInLogs];
