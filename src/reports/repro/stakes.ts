// A script's fix is harmless on its invented rows, but readers carry it over to their own table.
import { propose } from "../../rules/remedies/job.js";
import { reviewChanges } from "../../rules/remedies/review.js";
import type { ReproFacts, ReproPlan } from "./plan.js";

/** Notes on what the settings that the fix changes would do to the real table. */
export function stakesOfFix({ failing, fixed }: ReproPlan, { version, tableProperties }: ReproFacts): string[] {
  const settings = Object.entries(failing.options).map(([key, value]) => ({ key, value, origin: "the script" }));
  const job = { settings, version, tableProperties, hasWholeConfig: true };
  const changed = Object.entries(fixed.options).filter(([key, value]) => failing.options[key] !== value);
  const review = reviewChanges(changed.map(([key, value]) => propose(job, key, value)));
  if (review.status === "refused") return [`Do not carry the fix over to your table. ${review.why}`];
  if (review.status !== "offered" || !review.stakes) return [];
  return [`Take care with this fix on your own table. ${review.stakes.loss} Make sure: ${review.stakes.precondition}`];
}
