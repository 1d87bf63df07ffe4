import { findSetting, pointerTo } from "../../catalog/config.js";
import { isAtLeast } from "../../catalog/version.js";
import { maxBy, present } from "../../core/collections.js";
import { count, series } from "../../core/format.js";
import { limitFromHistory, measureBacklog } from "../../derive/table/backlog.js";
import { NO_CAUSE } from "../reads/facts.js";
import { propose } from "../remedies/job.js";
import { proposeInWords } from "../remedies/sentences.js";
import { notApplicable } from "../rule.js";
import { defineRule } from "./facts.js";

const STRATEGY = "hoodie.compaction.strategy";
const DEFAULT_STRATEGY = "org.apache.hudi.table.action.compact.strategy.LogFileSizeBasedCompactionStrategy";
const INCREMENTAL = "hoodie.table.services.incremental.enabled";
/** The other settings by which a plan leaves file groups out. */
const PLAN_LIMITS = [
  "hoodie.compaction.target.io",
  "hoodie.compaction.logfile.size.threshold",
  "hoodie.compaction.logfile.num.threshold",
];

export default defineRule({
  id: "skipped-by-compaction",
  about: "partitions whose logs pile up because every compaction leaves them out",
  needs: ["dataFiles"],
  symptoms: ["storage-growth", "small-files", "slow-reads"],
  covers: ["log-backlog", NO_CAUSE],
  thresholds: {
    compactions: { value: 3, why: "That left the logs out. One or two may have been planned before the write ended." },
  },
  async check({ dataFiles, job }, limits) {
    if (dataFiles.table.properties.type === "COPY_ON_WRITE")
      return notApplicable("A Copy-on-Write table has no log files.");
    const backlog = measureBacklog(dataFiles.instants);
    const usual = limitFromHistory(backlog);
    // Later plans leave out the file groups of an unfinished one, and the health checks report that.
    if (usual === null || backlog.plans.length > 0) return [];
    const compactionsAfter = ([first = ""]: string[]): number =>
      dataFiles.completed("commit").filter(({ time }) => time > first).length;
    const skipped = (await dataFiles.survey()).tallies.filter(
      ({ uncompactedCommits: commits }) => commits.length > usual && compactionsAfter(commits) >= limits.compactions,
    );
    const commits = maxBy(skipped, ({ uncompactedCommits }) => uncompactedCommits.length)?.uncompactedCommits;
    if (!commits?.[0]) return [];

    const names = skipped.flatMap(({ partition }) => (partition ? `\`${partition}\`` : []));
    const place =
      names.length > 0 ? `${names.length > 1 ? "partitions" : "partition"} ${series(names, 3)}` : "the table";
    const strategy = findSetting(job.settings, STRATEGY);
    const hasOwnStrategy = strategy !== null && strategy.value !== DEFAULT_STRATEGY;
    const given = [strategy, ...PLAN_LIMITS.map((key) => findSetting(job.settings, key))].filter(present);
    const keys = (given.length > 0 ? given.map(({ key }) => key) : [STRATEGY, ...PLAN_LIMITS]).map(
      (key) => `\`${key}\``,
    );
    const plansIncrementally = isAtLeast(dataFiles.writer.version, "1.0.1") !== false;
    const catchUp = plansIncrementally
      ? proposeInWords(
          job,
          { [INCREMENTAL]: "false" },
          (setting) =>
            ` From Hudi 1.0.1 a plan looks only at partitions that were written lately, so also set ${setting} for one compaction.`,
        )
      : "";
    return {
      severity: "warning",
      title: `Compaction runs, but skips file groups of ${place}: one has the logs of ${count(commits.length, "commit")}, and the last ${count(compactionsAfter(commits), "compaction")} left it out.`,
      detail: `Every snapshot query merges those logs, and a read-optimized query shows none of their changes since ${commits[0]}.`,
      evidence: [{ kind: "instant", time: commits[0] }, ...given.map(pointerTo)],
      action: `Let compaction plans take every file group. They are narrowed by ${series(keys, 4, "or")}.${catchUp}`,
      changes: hasOwnStrategy ? [propose(job, STRATEGY, DEFAULT_STRATEGY)] : [],
      risk: "The next compaction has the whole backlog to work through.",
    };
  },
});
