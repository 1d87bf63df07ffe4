import { maxBy, memoize } from "../../../core/collections.js";
import { count, size } from "../../../core/format.js";
import { DAY, MIB } from "../../../core/units.js";
import type { PendingInstant } from "../../../derive/table/model.js";
import { longestDuration } from "../../../derive/table/pace.js";
import { defineCheck, type HealthContext, healthy } from "../check.js";
import { describePending, stuck, undecided, withPlanSize } from "../ways-out.js";

const OVERSIZED =
  "Take a heap dump before any restart. Every reader of the timeline decodes this plan again and again. " +
  "`hudi-rca explain HUDI-RCA-022` tells how to stop further plans, and how to make them smaller.";

export const pendingPlan = defineCheck({
  id: "pending-plan",
  about: "a plan for compaction, clustering or another service that is old or oversized",
  thresholds: {
    mostLaterWrites: {
      value: 10,
      why: "Twice the default cadence of compaction; an async runner takes a plan up within one.",
    },
    mostAge: { value: DAY, why: "An offline runner that is scheduled at all comes by at least daily." },
    mostBytes: {
      value: 10 * MIB,
      why: "Some 30,000 file slices. Clustering plans of this size have exhausted drivers.",
    },
  },
  async check(context, { mostLaterWrites, mostAge, mostBytes }) {
    const pending = await context.pending();
    const plans = pending.filter(({ kind }) => kind !== "write" && kind !== "rollback");
    const cutOff = context.writer.flink ? plans.find((plan) => isCutOffByStop(plan, pending)) : undefined;
    // A plan may be queued behind one that is running.
    const running = new Set(plans.filter(({ writer }) => writer === "alive").map(({ kind }) => kind));
    const waitOf = memoize((kind: string) => longestWait(context, kind));
    const isOld = (plan: PendingInstant): boolean => {
      if (plan.writer !== "unknown") return plan.writer === "gone";
      const age = plan.ageMs ?? 0;
      const hasWaited = age > mostAge || (plan.laterWrites > mostLaterWrites && !running.has(plan.kind));
      return hasWaited && age >= 2 * waitOf(plan.kind);
    };
    const old = plans.find((plan) => plan !== cutOff && isOld(plan));
    const largest = maxBy(plans, ({ planBytes }) => planBytes ?? 0);
    context.log.observe({
      "pending.plans": plans.length,
      "oldest.plan": plans[0]?.time ?? null,
      "largest.plan.bytes": largest?.planBytes ?? null,
    });

    const oversized = plans.find(({ kind, planBytes }) => kind === "clustering" && (planBytes ?? 0) > mostBytes);
    if (oversized) return stuck(withPlanSize(oversized), context.job, { pattern: "HUDI-RCA-022", action: OVERSIZED });
    if (largest?.planBytes && largest.planBytes > mostBytes) {
      context.log.note(
        `The plan of ${largest.kind} ${largest.time} is ${size(largest.planBytes)}; the driver holds all of it in memory.`,
      );
    }
    if (old) {
      if (plans.length > 1) context.log.note(`${count(plans.length, "plan is", "plans are")} pending in all.`);
      return stuck(old, context.job, { pattern: "HUDI-RCA-018" });
    }
    if (cutOff)
      return healthy(
        `${describePending(cutOff)}. The Flink job seems to have stopped during it, and runs it again at its next start.`,
      );
    const unsure = plans.find(({ state, writer }) => state === "inflight" && writer === "unknown");
    if (unsure) return undecided(unsure);
    return healthy(plans[0] ? `${describePending(plans[0])}, which is not long yet.` : "No table service is pending.");
  },
});

/** Flink runs a plan during the next checkpoint interval. A stop then leaves it inflight beside the job's open instant. */
function isCutOffByStop({ state, laterWrites }: PendingInstant, pending: PendingInstant[]): boolean {
  const hasStopped = pending.some(
    (write) => write.kind === "write" && write.laterWrites === 0 && write.writer === "gone",
  );
  return hasStopped && state === "inflight" && laterWrites <= 1;
}

/** The longest that a plan of this kind has taken from scheduling to completion, as under a nightly offline runner. */
function longestWait({ instants }: HealthContext, kind: string): number {
  return longestDuration(
    instants.filter(({ requestedAs }) => (requestedAs === "replacecommit" ? "clustering" : requestedAs) === kind),
  );
}
