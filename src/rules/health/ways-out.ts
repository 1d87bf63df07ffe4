// The words and remedies that several checks share. Whatever loses something for good is left to a person.

import { count, duration, size } from "../../core/format.js";
import { MINUTE } from "../../core/units.js";
import type { PendingInstant } from "../../derive/table/model.js";
import { howToRunPlans, runsOption, STALE_CLUSTERING_PLAN } from "../flink/writer.js";
import { propose, type TargetJob } from "../remedies/job.js";
import type { Remedy } from "../remedies/review.js";
import { type FaultDetails, type HealthOutcome, lacking, unhealthy } from "./check.js";

const NO_HAND_EDITS = "Never delete its timeline files by hand.";

export const SAFE_DELETION =
  "Any removal is for a person to carry out under the safe-deletion protocol (`hudi-rca explain L3`), and to stop at the first doubt.";

export const REBUILD_METADATA =
  "Keep a copy of `.hoodie` as evidence. A person can then stop the writers and rebuild the metadata table with hudi-cli, " +
  "which drops every index in it (`hudi-rca explain L5`).";

const RUN_PLAN: Record<string, string> = {
  write:
    "Make sure that no job is still writing it. A single writer rolls it back when it next starts, and with several " +
    "writers the cleaner does; failing that, a person can run `commit rollback` in hudi-cli. Its batch was never " +
    "committed and must be written again.",
  compaction:
    "Run the plan: turn inline or async compaction back on, or start the offline compactor. Giving it up can lose " +
    "updates, so read `hudi-rca explain L4` before you do.",
  logcompaction: "Run the plan: turn log compaction back on until it completes.",
  clustering:
    "Only a clustering run ends the plan: turn clustering back on in the mode that scheduled it, or start the offline " +
    "job, and turn it off afterwards if you do not want it.",
  clean: "The next clean resumes it. If that fails again, bring its driver log to `hudi-rca diagnose`.",
  rollback:
    "The next write resumes it. If one is at work, do not restart it: each attempt starts over. If it fails again, " +
    "bring that driver log to `hudi-rca diagnose`.",
  restore: "Keep the writers stopped, and have a person run the same restore again to its end.",
  indexing: "Run the indexer again for this instant, or have a person drop the unfinished index.",
};

const RUN_PLAN_ON_FLINK: Record<string, string> = {
  write:
    "Make sure that no job is still writing it. Restart the Flink job from its last checkpoint, which commits the instant " +
    "if that checkpoint holds it, and otherwise rolls it back and reads its rows again.",
  clean: "The next clean resumes it. If that fails again, bring the TaskManager's log to `hudi-rca diagnose`.",
  rollback:
    "The job resumes it when it next opens an instant. If it fails again, bring the JobManager's log to `hudi-rca diagnose`.",
};

export function remedyForPending({ kind }: PendingInstant, job: TargetJob): Remedy & { action: string } {
  const isFlink = job.engine === "flink";
  if (isFlink && (kind === "compaction" || kind === "clustering")) return runPlanOnFlink(kind, job);
  const action =
    (isFlink ? RUN_PLAN_ON_FLINK[kind] : undefined) ?? RUN_PLAN[kind] ?? "Run the operation that began it again.";
  return { action: `${action} ${NO_HAND_EDITS}`, changes: [] };
}

function runPlanOnFlink(service: "compaction" | "clustering", job: TargetJob): Remedy & { action: string } {
  const caution =
    service === "clustering"
      ? `Flink clusters only in append mode. ${STALE_CLUSTERING_PLAN} ${NO_HAND_EDITS}`
      : NO_HAND_EDITS;
  const findFailure = `If a job does run the plan, look in its TaskManagers' logs for why the ${service} fails.`;
  return {
    action: `Run the plan. ${howToRunPlans(service)} ${findFailure} ${caution}`,
    changes: [propose(job, runsOption(service), true)],
    actionIfSet: `${findFailure} ${caution}`,
  };
}

/** `Compaction 20261020091502113 has been inflight for 3h 05m, and 12 writes have completed since`. */
export function describePending({ kind, time, state, ageMs, laterWrites }: PendingInstant): string {
  const age = ageMs !== null && ageMs >= MINUTE ? `has been ${state} for ${duration(ageMs)}` : `is ${state}`;
  const since = laterWrites > 0 ? `, and ${count(laterWrites, "write has", "writes have")} completed since` : "";
  return `${kind.charAt(0).toUpperCase()}${kind.slice(1)} ${time} ${age}${since}`;
}

/** The verdict on an instant that was left behind, or is stuck. */
export function stuck(pending: PendingInstant, job: TargetJob, details: FaultDetails): HealthOutcome {
  const remedy = details.action ? { action: details.action } : remedyForPending(pending, job);
  return unhealthy(`${describePending(pending)}. ${pending.why}`, { instant: pending.time, ...details, ...remedy });
}

/** The same instant, with the size of its plan ahead of the reason that it counts as stuck. */
export function withPlanSize(pending: PendingInstant): PendingInstant {
  return { ...pending, why: `Its plan is ${size(pending.planBytes ?? 0)}. ${pending.why}` };
}

/** The verdict on an instant that may be running, or may have been left behind. */
export function undecided(pending: PendingInstant): HealthOutcome {
  return {
    ...lacking("word of whether its job is running", `${describePending(pending)}. ${pending.why}`),
    instant: pending.time,
  };
}
