import { groupBy, maxBy, sum } from "../../../core/collections.js";
import { count } from "../../../core/format.js";
import { MIB, MINUTE } from "../../../core/units.js";
import type { PendingInstant } from "../../../derive/table/model.js";
import { HEARTBEAT_EXPIRY, instantKind } from "../../../derive/table/pending.js";
import type { Rollback } from "../../../derive/table/timeline.js";
import { defineCheck, type HealthContext, healthy, unhealthy } from "../check.js";
import { stuck, undecided, withPlanSize } from "../ways-out.js";

const FIND_FAILURE =
  "The rollbacks only clear up after a job that keeps failing. Bring that job's driver log to `hudi-rca diagnose`.";

export const rollback = defineCheck({
  id: "rollback",
  about: "a rollback that is stuck, oversized or repeating",
  thresholds: {
    repeats: {
      value: 3,
      why: "One failure is life, and two may be a retry; a third in a row will not pass by itself.",
    },
    mostBytes: {
      value: 5 * MIB,
      why: "A plan of megabytes comes from listing the whole table, not from a write's markers.",
    },
  },
  async check(context, { repeats, mostBytes }) {
    const [done, allPending] = await Promise.all([context.rollbacks(), context.pending()]);
    const pending = allPending.filter(({ kind }) => kind === "rollback");
    const failedWrites = failedSinceLastWrite(context, done);
    const retried = mostRetried(done, allPending);
    context.log.observe({
      "completed.rollbacks": context.completed("rollback").length,
      "pending.rollbacks": pending.map(({ time }) => time),
      "failed.writes.in.a.row": failedWrites,
      "most.rollbacks.of.one.instant": retried?.times ?? 0,
    });
    const failures = sum(done, (one) => one.failures);
    if (failures > 0) context.log.note(`Rollbacks could not delete ${count(failures, "file")}.`);

    const oversized = pending.find(({ planBytes }) => (planBytes ?? 0) > mostBytes);
    if (oversized) return stuck(withPlanSize(oversized), context.job, { pattern: "HUDI-RCA-021" });
    const left = pending.find(isLeftBehind);
    if (left) return stuck(left, context.job, { pattern: "HUDI-RCA-027" });
    if (retried && retried.times >= repeats) {
      const summary = `Pending ${retried.kind} ${retried.time} has been rolled back ${retried.times} times.`;
      return unhealthy(summary, { instant: retried.time, action: FIND_FAILURE });
    }
    if (failedWrites >= repeats)
      return unhealthy(`The last ${failedWrites} writes all failed and were rolled back.`, { action: FIND_FAILURE });
    const unsure = pending.find(({ writer }) => writer === "unknown");
    if (unsure) return undecided(unsure);
    return healthy(pending[0] ? `Rollback ${pending[0].time} is under way.` : "No rollback is stuck or repeating.");
  },
});

/** Unlike other plans, a rollback is run at once by whoever planned it. */
function isLeftBehind({ writer, state, ageMs }: PendingInstant): boolean {
  return writer === "gone" || (state === "requested" && (ageMs ?? 0) > HEARTBEAT_EXPIRY);
}

/** Lazy cleaning rolls back old failures in one burst after a good write: those do not count. */
function failedSinceLastWrite({ writes }: HealthContext, done: Rollback[]): number {
  const last = writes.findLast((write) => instantKind(write) === "write")?.time ?? "";
  const since = done.filter(({ instant }) => instant.time > last);
  const targets = new Set(since.flatMap(({ targets }) => targets ?? []).filter((time) => time > last));
  const isApart = ({ instant }: Rollback, index: number): boolean =>
    (instant.start ?? 0) - (since[index - 1]?.instant.start ?? 0) > MINUTE;
  return targets.size + since.filter((one, index) => one.targets === null && isApart(one, index)).length;
}

/** A compaction or clustering that fails is rolled back to its plan, and tried again under the same time. */
function mostRetried(done: Rollback[], pending: PendingInstant[]): (PendingInstant & { times: number }) | undefined {
  const byTarget = groupBy(
    done.flatMap(({ targets }) => targets ?? []),
    (time) => time,
  );
  return maxBy(
    pending.map((one) => ({ ...one, times: byTarget.get(one.time)?.length ?? 0 })),
    ({ times }) => times,
  );
}
