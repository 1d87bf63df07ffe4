import { maxBy } from "../../../core/collections.js";
import { count, number } from "../../../core/format.js";
import { type Backlog, measureBacklog } from "../../../derive/table/backlog.js";
import { newestWithinBudget } from "../../../derive/table/timeline.js";
import { fileKindOf, type Instant } from "../../../readers/hudi/table.js";
import { plansOption, runsOption } from "../../flink/writer.js";
import { knowsKindOfJob, propose, type TargetJob } from "../../remedies/job.js";
import { notApplicable } from "../../rule.js";
import { findBacklogLimit } from "../backlog.js";
import { blockedBy } from "../blocked.js";
import {
  defineCheck,
  type HealthContext,
  type HealthOutcome,
  healthy,
  lacking,
  lackingProperty,
  NEEDS_CONTENT,
  unhealthy,
} from "../check.js";
import { ASK_DIAGNOSE } from "../ways-out.js";

const ACTION =
  "Have something compact the table: inline compaction in a batch job, async compaction in a streaming job, or a " +
  `scheduled offline compactor. ${ASK_DIAGNOSE}`;

function remedyOnSpark(job: TargetJob) {
  if (!knowsKindOfJob(job)) return { action: ACTION };
  return {
    action: "Have the writer compact, unless another job is meant to.",
    changes: [propose(job, "hoodie.compact.inline", true)],
    actionIfSet: "Look in the driver log for why no compaction is planned.",
  };
}

const FIND_WHY_ON_FLINK = "look in the JobManager's log for why no plan is made.";

const remedyOnFlink = (job: TargetJob) => ({
  action: `Have the Flink job plan and run compactions. If it is set to already, ${FIND_WHY_ON_FLINK}`,
  changes: [plansOption, runsOption].map((option) => propose(job, option("compaction"), true)),
  actionIfSet: `The job is set to compact, so ${FIND_WHY_ON_FLINK}`,
});

export const compaction = defineCheck({
  id: "compaction",
  about: "delta commits that wait too long for a compaction of a Merge-on-Read table",
  pattern: "HUDI-RCA-018",
  covers: ["never-compacted", "log-backlog"],
  thresholds: {
    mostLogs: {
      value: 100,
      why: "Every query opens each log of a slice. This is twenty times Hudi's default cadence, and too many under any setting.",
    },
  },
  async check(context, { mostLogs }) {
    const { type } = context.table.properties;
    if (type === "COPY_ON_WRITE") return notApplicable("A Copy-on-Write table has no logs to compact.");
    if (type === null && context.completed("deltacommit").length === 0)
      return notApplicable("The timeline has no delta commits.");
    const backlog = measureBacklog(context.instants);
    const { last, deltas, plans } = backlog;
    const { limit, allowed, missingKey } = findBacklogLimit(context.log, "hoodie.compact.inline", backlog);
    // The timeline is enough for a verdict, and the checks on files report a survey that fails.
    const survey = await context.survey().catch(() => null);
    const deepest = maxBy(survey?.tallies ?? [], (tally) => tally.mostLogs)?.mostLogs ?? null;
    context.log.observe({
      "delta.commits.since.last.compaction": deltas.length,
      "pending.compactions": plans.length,
      "last.compaction.instant": last?.time ?? null,
      "most.log.files.in.a.slice": deepest,
    });

    const measured = `${count(deltas.length, "delta commit")} ${last ? "since the last compaction" : "and no compaction on the active timeline"}`;
    // Archival and bounded plans can both keep the count low while logs pile up.
    const isTooDeep = deepest !== null && deepest > Math.max(mostLogs, limit);
    if (deltas.length <= limit && !isTooDeep) return healthy(`${measured}; ${allowed}.`);
    const overdue = deltas.slice(0, deltas.length - limit);
    const hasLogs = isTooDeep || plans.length > 0 || (await wroteLogs(context, overdue, deepest, backlog));
    if (hasLogs === null)
      return lacking(NEEDS_CONTENT, `${measured}, but writes that only append leave nothing to compact.`);
    if (!hasLogs)
      return healthy(`${measured}, but no logs are overdue: those writes made only base files, as in append mode.`);

    const excess = isTooDeep ? `a file slice has ${number(deepest)} logs` : allowed;
    return behind(context, `${measured}; ${excess}`, isTooDeep ? null : missingKey);
  },
});

/** Without the commits, only a log on storage or an earlier compaction shows that this table gets logs at all. */
async function wroteLogs(
  { table }: HealthContext,
  deltas: Instant[],
  deepest: number | null,
  { last }: Backlog,
): Promise<boolean | null> {
  if (!table.hasContent) return last !== null || (deepest === null ? null : deepest > 0);
  const answers = await table.map(newestWithinBudget(deltas), async (delta) =>
    (await table.commit(delta))?.stats.some((stat) => fileKindOf(stat) === "log"),
  );
  return answers.every((answer) => answer === undefined) ? null : answers.includes(true);
}

async function behind(context: HealthContext, measured: string, missingKey: string | null): Promise<HealthOutcome> {
  const pending = await context.pending();
  const plan = pending.find(({ kind }) => kind === "compaction");
  if (plan?.writer === "alive") return healthy(`${measured}, but compaction ${plan.time} shows recent signs of work.`);
  // Up to table version 6 Spark schedules no compaction behind an unfinished write.
  const write =
    (context.table.properties.version ?? 0) < 8 &&
    pending.find(({ kind, writer }) => kind === "write" && writer === "gone");
  const obstacle = plan ?? write;
  const blocked = obstacle ? await blockedBy(context, obstacle) : null;
  if (missingKey && !blocked?.stuck) return lackingProperty(missingKey, `${measured}.`);
  const reason = plan ? `Compaction ${plan.time} is planned but not done.` : "None is planned.";
  const remedy = context.writer.flink ? remedyOnFlink(context.job) : remedyOnSpark(context.job);
  return unhealthy(`${measured}. ${reason}`, blocked?.details ?? remedy);
}
