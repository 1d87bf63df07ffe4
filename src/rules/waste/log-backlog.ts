import { count, number, percent, shellWord, size } from "../../core/format.js";
import { knowsKindOfJob, propose } from "../remedies/job.js";
import { notApplicable } from "../rule.js";
import { defineRule, estimateNote } from "./facts.js";

export default defineRule({
  id: "log-backlog",
  about: "log files that wait for a compaction, and that every query must merge",
  needs: ["dataFiles"],
  symptoms: ["storage-growth", "small-files", "slow-reads", "slow-writes"],
  covers: ["never-compacted"],
  thresholds: {
    logsPerGroup: {
      value: 10,
      why: "Hudi compacts after 5 delta commits by default, so at 10 one was missed outright.",
    },
  },
  async check({ dataFiles, job }, limits) {
    const { use, table } = dataFiles;
    if (table.properties.type === "COPY_ON_WRITE") return notApplicable("A Copy-on-Write table has no log files.");
    const { logFiles, logBytes, groupsWithLogs } = use;
    if (logFiles === 0 || logFiles < limits.logsPerGroup * groupsWithLogs) return [];
    const plan = (await dataFiles.pending()).find(({ kind }) => kind === "compaction");
    const where =
      groupsWithLogs === 1
        ? "all in one file group"
        : `about ${number(logFiles / groupsWithLogs)} in each of ${number(groupsWithLogs)} file groups`;
    const knowsWriter = knowsKindOfJob(job);
    const findSettings = ` \`hudi-rca diagnose ${shellWord(table.location)} WRITER_CONFIG\` gives the settings for your kind of job.`;
    return {
      severity: "warning",
      title: `${count(logFiles, "log file")} wait for a compaction, ${where}. Compacting and then cleaning would remove them, and reclaim up to ${size(logBytes)}.`,
      detail: `They are ${percent(logBytes / use.liveBytes)} of the live bytes. Every snapshot query merges them, and the cleaner cannot remove a log before it is compacted.${estimateNote(use)}`,
      evidence: [plan ? { kind: "instant", time: plan.time } : { kind: "file", path: table.location }],
      reclaimableBytes: logBytes,
      extraFiles: logFiles,
      action: plan
        ? `Run compaction ${plan.time}, which is planned and has not finished.`
        : `Have the writer compact, unless another job is meant to.${knowsWriter ? "" : findSettings}`,
      changes: knowsWriter && !plan ? [propose(job, "hoodie.compact.inline", true)] : [],
      risk: "The first compaction has the whole backlog to work through.",
    };
  },
});
