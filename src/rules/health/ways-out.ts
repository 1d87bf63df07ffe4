// The words and remedies that several checks share. Whatever loses something for good is left to a person.

import type { Stakes } from "../../catalog/hazards.js";
import { count, duration, size } from "../../core/format.js";
import { MINUTE } from "../../core/units.js";
import type { PendingInstant } from "../../derive/table/model.js";
import { howToRunPlans, runsOption, STALE_CLUSTERING_PLAN } from "../flink/writer.js";
import { knowsKindOfJob, propose, type TargetJob } from "../remedies/job.js";
import type { Remedy } from "../remedies/review.js";
import { type FaultDetails, type HealthOutcome, lacking, unhealthy } from "./check.js";

const NO_HAND_EDITS = "Never delete its timeline files by hand.";

/** A remedy that is all words, with what it can lose. */
export type RiskyRemedy = Stakes & { action: string };

// Proof: remove-dangling-file, remove-second-base-file
export const SAFE_DELETION =
  "Any removal is for a person to carry out under the safe-deletion protocol (`hudi-rca explain L3`), and to stop at the first doubt.";

// Proof: rebuild-metadata-table, remove-dangling-file
export const REBUILD_METADATA: RiskyRemedy = {
  action:
    "Keep a copy of `.hoodie` as evidence (`hudi-rca explain L5`). A person can then stop the writers and rebuild the " +
    "metadata table: `metadata delete` in hudi-cli removes it, and the next write builds it again.",
  loss: "Every index in the metadata table is dropped and must be built again. Files that a failed write left in storage can then be listed as data.",
  precondition:
    "All writers are stopped, `.hoodie` is copied, and storage holds exactly the files that the commits name.",
};

// Proof: release-savepoint
export const RELEASING_SAVEPOINT: Stakes = {
  loss: "The table can never again be restored to that point, and the next clean deletes the files that it protected.",
  precondition: "Nobody needs to restore to the savepoint or to query the table as of that time.",
};

const RUN_PLAN: Record<string, string> = {
  // Proof: roll-back-failed-write, roll-back-overtaken-write, roll-back-completed-commit, write-batch-again
  write:
    "Make sure that no job is still writing it. A single writer rolls it back when it next starts, and with several " +
    "writers the cleaner does. If no write has completed since, a person can also run `commit rollback` in hudi-cli, " +
    "which deletes committed rows if it is given a completed instant. Its batch was never committed and must be " +
    "written again. If a later batch has the same keys, write that one again too, after it.",
  clean: "The next clean resumes it. If that fails again, bring its driver log to `hudi-rca diagnose`.",
  rollback:
    "The next write resumes it. If one is at work, do not restart it: each attempt starts over. If it fails again, " +
    "bring that driver log to `hudi-rca diagnose`.",
  // Proof: finish-restore
  restore:
    "Keep the writers stopped, and have a person run the same restore again to its end. It deletes the rows of every commit after its savepoint.",
  indexing: "Run the indexer again for this instant.",
};

/** A service that the writer can run. With its switch on, the next write runs the pending plans first. */
interface Service {
  inline: string;
  /** The other way to run its plan. */
  offline?: string;
  caution?: string;
}

const SERVICES: Record<string, Service> = {
  // Proof: finish-pending-plans, unschedule-plan
  compaction: {
    inline: "hoodie.compact.inline",
    offline: "the offline compactor",
    caution: "Giving the plan up can lose updates, so read `hudi-rca explain L4` before you do.",
  },
  logcompaction: { inline: "hoodie.log.compaction.inline" },
  // Proof: finish-pending-plans, update-cancels-clustering
  clustering: {
    inline: "hoodie.clustering.inline",
    offline: "the offline clustering job",
    caution:
      "Only a clustering run ends the plan. If a writer was allowed to update the planned files meanwhile, the run " +
      "would undo those updates: read `hudi-rca explain HUDI-RCA-139` first.",
  },
};

export const ASK_DIAGNOSE = "`hudi-rca diagnose` with the table and the writer's config gives the settings.";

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
  const service = SERVICES[kind];
  if (service) return runPlanOnSpark(service, job);
  const action =
    (isFlink ? RUN_PLAN_ON_FLINK[kind] : undefined) ?? RUN_PLAN[kind] ?? "Repeat the operation that began it.";
  return { action: `${action} ${NO_HAND_EDITS}`, changes: [] };
}

function runPlanOnSpark({ inline, offline, caution }: Service, job: TargetJob): Remedy & { action: string } {
  const cautions = caution ? `${caution} ${NO_HAND_EDITS}` : NO_HAND_EDITS;
  // Proof: finish-pending-plans
  const run = `Run the plan ${offline ? `with ${offline} or, if no such job is meant to, ` : ""}in the writer.`;
  if (!knowsKindOfJob(job)) return { action: `${run} ${ASK_DIAGNOSE} ${cautions}`, changes: [] };
  return {
    action: `${run} ${cautions}`,
    changes: [propose(job, inline, true)],
    actionIfSet: `Look in the driver log of the job that should run the plan for why it does not. ${cautions}`,
  };
}

function runPlanOnFlink(service: "compaction" | "clustering", job: TargetJob): Remedy & { action: string } {
  const caution =
    service === "clustering"
      ? `Flink clusters only in append mode. ${STALE_CLUSTERING_PLAN} ${NO_HAND_EDITS}`
      : NO_HAND_EDITS;
  const findFailure = `If a job does run the plan, look in its TaskManagers' logs for why the ${service} fails.`;
  return {
    // Proof: test/rules/flink/recordings.test.ts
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
