import { maxBy } from "../../../core/collections.js";
import { count, number } from "../../../core/format.js";
import { isCompleted, isWrite } from "../../../readers/hudi/table.js";
import { hasValue, propose } from "../../remedies/job.js";
import { defineCheck, healthy, lackingProperty, unhealthy } from "../check.js";
import { type Hold, holdsOn } from "../holds.js";
import { mostWritesKept } from "../retention.js";
import { savepoint } from "./savepoint.js";

const AUTOMATIC = "hoodie.archive.automatic";
const FIND_FAILURE = "Look in the driver log for an archival that fails.";

export const archival = defineCheck({
  id: "archival",
  about: "an active timeline that has outgrown its limit, and what holds it",
  pattern: "HUDI-RCA-018",
  thresholds: {
    margin: { value: 0.1, why: "As in Hudi's checker: a tenth over the configured maximum." },
    inTransit: { value: 2, why: "Archival runs after a commit, and other writers may commit meanwhile." },
    saneWrites: { value: 1000, why: "From about here, loading the timeline slows every write and query." },
    ceiling: {
      value: 5000,
      why: "As in Hudi's checker: this many completed instants harm a table whatever its settings.",
    },
  },
  async check(context, { margin, inTransit, saneWrites, ceiling }) {
    const most = await mostWritesKept(context);
    const limit = most.value + Math.max(inTransit, Math.ceil(most.value * margin));
    const [writes, completed] = [context.writes.length, context.instants.filter(isCompleted).length];
    context.log.derive({ "unhealthy.threshold.write.instants": limit, "absolute.ceiling.completed.instants": ceiling });
    context.log.observe({ "write.instants": context.instants.filter(isWrite).length, "completed.instants": completed });

    const allowed = `${number(most.value)}${most.known ? "" : " by default"}`;
    const measured = `${count(writes, "write is", "writes are")} on the active timeline`;
    const { verdict: ofSavepoint } = await context.judge(savepoint);
    // An archival that goes beyond savepoints leaves their writes where they are.
    const movable = writes - (ofSavepoint.status === "clear" ? context.completed("savepoint").length : 0);
    const isOverCeiling = completed >= ceiling;
    if (movable < limit && !isOverCeiling) {
      // A savepoint on the oldest write may already be holding back an archival that is set below the default.
      if (ofSavepoint.needs && writes > inTransit) return lackingProperty(most.key, `${measured}.`, false);
      return healthy(`${measured}; archival starts past ${allowed}.`);
    }

    const hold = holdOn(await holdsOn(context, most.value), movable - inTransit, most.value);
    if (hold) context.log.observe({ "held.by": hold.kind, "held.at.instant": hold.time });
    if (hold?.nature === "routine" && !isOverCeiling) {
      return healthy(`${measured}; archival is waiting for ${hold.what}, as it should.`);
    }
    const isSettled = most.known || hold?.nature === "fault" || writes >= saneWrites || isOverCeiling;
    if (!isSettled) return lackingProperty(most.key, `${measured}.`);
    const excess =
      movable < limit
        ? `${number(completed)} instants are on the active timeline`
        : `${measured}, where archival should leave at most ${allowed}`;
    const reason = hold ? `It is held by ${hold.what}.` : "Nothing on the table holds it back.";
    const isOn = hasValue(context.job, AUTOMATIC, "true");
    const turnOn = {
      action: `${isOn === null ? `${FIND_FAILURE} If it shows none at all, the writer has archival off. ` : ""}Have the writer archive, unless a separate job is meant to.`,
      changes: [propose(context.job, AUTOMATIC, true)],
    };
    return unhealthy(`${excess}. ${reason}`, hold || isOn ? { action: FIND_FAILURE, ...hold?.details } : turnOn);
  },
});

/**
 * Picks which obstacle to archival to report, and prefers one that is a fault. Returns none if archival could have gone
 * further than it has.
 */
function holdOn(holds: Hold[], writes: number, mostKept: number): Hold | undefined {
  const earliest = maxBy(holds, ({ kept }) => kept);
  if (!earliest || earliest.kept < writes) return undefined;
  const faults = holds.filter(({ nature, kept }) => nature === "fault" && kept > mostKept);
  return maxBy(faults, ({ kept }) => kept) ?? earliest;
}
