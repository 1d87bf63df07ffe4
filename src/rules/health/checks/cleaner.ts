// Hudi writes no clean instant when there is nothing to delete, so this looks for work left undone, not for a gap.

import { groupBy, median, minBy, present } from "../../../core/collections.js";
import { count } from "../../../core/format.js";
import type { PendingInstant } from "../../../derive/table/model.js";
import { gapsBetween } from "../../../derive/table/pace.js";
import { describeRetention, earliestRetained, type Retention } from "../../../derive/table/retention.js";
import type { Supersession } from "../../../derive/table/storage/tally.js";
import { newestWithinBudget } from "../../../derive/table/timeline.js";
import { type Commit, fileKindOf, groupKey, type Instant } from "../../../readers/hudi/table.js";
import { propose } from "../../remedies/job.js";
import { quoteSetting } from "../../remedies/sentences.js";
import { blockedBy } from "../blocked.js";
import {
  defineCheck,
  type HealthContext,
  healthy,
  lacking,
  lackingProperty,
  NEEDS_CONTENT,
  unhealthy,
} from "../check.js";
import { readAndLogRetention } from "../retention.js";

const FIND_FAILURE = "Look in the driver log for a clean that fails.";
// Proof: turn-cleaner-on
const TURN_ON = "Have the writer clean, unless a separate job is meant to. If one is, see that it runs.";

export const cleaner = defineCheck({
  id: "cleaner",
  about: "old file versions that the cleaner should have removed",
  pattern: "HUDI-RCA-018",
  thresholds: {
    leastSlack: { value: 5, why: "As in Hudi's checker: an async clean may trail by a few commits." },
    saneWrites: {
      value: 1000,
      why: "Over 30 times Flink's default retention. With no clean in so many writes, none is to be expected.",
    },
  },
  async check(context, { leastSlack, saneWrites }) {
    const [clean, retention] = await Promise.all([context.lastClean(), readAndLogRetention(context)]);
    const slack = Math.max(leastSlack, 2 * context.log.number("hoodie.clean.trigger.max.commits").value);
    const since = context.writes.filter(({ time }) => time > (clean?.instant.time ?? "")).length;
    context.log.derive({ "unhealthy.threshold.commits": slack });
    context.log.observe({
      "completed.write.commits": context.writes.length,
      "last.clean.instant": clean?.instant.time ?? null,
      "commits.since.last.clean": since,
    });
    if (clean?.result) {
      const { earliestRetained, deleted, failed } = clean.result;
      context.log.observe({
        "last.clean.earliest.commit.retained": earliestRetained,
        "last.clean.files.deleted": deleted.length,
      });
      if (failed.length > 0) context.log.note(`The last clean could not delete ${count(failed.length, "file")}.`);
    }

    const measured = `${count(since, "write")} ${clean ? "since the last clean" : "and no clean yet"}`;
    const held = await heldBack(context, retention, slack);
    if (since <= slack && !held) return healthy(`${measured}.`);
    const kept = describeRetention(retention);
    const due = await overdue(
      context,
      retention,
      context.writes.slice(0, -slack),
      await cleanedUpTo(context, retention),
    );
    if (due === null) return lacking(NEEDS_CONTENT, `${measured}, which is right if they replaced no files.`);
    context.log.observe({ "overdue.file.versions": due.length, "nothing.to.clean": due.length === 0 });
    if (due.length === 0) {
      return {
        ...healthy(`${measured}, and nothing is due: no old file version is beyond ${kept}.`),
        pattern: "HUDI-RCA-037",
      };
    }
    if (!held && keepsItsPace(context))
      return healthy(`${measured}, which is within the interval that it has kept so far.`);
    const obstacle = held ?? (await context.pending()).find(({ kind }) => kind === "clean");
    if (obstacle?.writer === "alive")
      return healthy(`${measured}; the cleaner waits for ${obstacle.time}, which shows recent signs of work.`);
    const blocked = obstacle ? await blockedBy(context, obstacle) : null;
    if (!retention.known && !blocked?.stuck && since < saneWrites) {
      return lackingProperty(retention.key, `${measured}; at the default, old file versions would be due.`);
    }
    const automatic = context.log.boolean("hoodie.clean.automatic");
    const off = automatic.value
      ? ""
      : ` The writer has ${quoteSetting(automatic.key, false)}, so only a separate job can clean.`;
    const reason = obstacle ? ` It cannot get past ${obstacle.kind} ${obstacle.time}.` : off;
    const oldest = minBy(due, ({ time }) => Number(time))?.time;
    const summary = `${measured}, though file versions that were superseded at ${oldest} are beyond ${kept}.${reason}`;
    const remedy = {
      action: automatic.known
        ? TURN_ON
        : `${FIND_FAILURE} If it shows no clean at all, the writer has cleaning off. ${TURN_ON}`,
      changes: [propose(context.job, "hoodie.clean.automatic", true)],
    };
    return unhealthy(
      summary,
      blocked?.details ?? (automatic.known && automatic.value ? { action: FIND_FAILURE } : remedy),
    );
  },
});

/** An offline cleaner, or one with a high trigger, lets work gather between its runs. */
function keepsItsPace(context: HealthContext): boolean {
  const cleans = context.completed("clean");
  const usual = median(gapsBetween(cleans));
  return usual !== null && (context.writes.at(-1)?.start ?? Infinity) - (cleans.at(-1)?.start ?? 0) <= 2 * usual;
}

/** A pending write or clustering before the point that the cleaner should have reached. It retains commits from there on. */
async function heldBack(
  context: HealthContext,
  retention: Retention,
  slack: number,
): Promise<PendingInstant | undefined> {
  const earliest =
    retention.unit === "commit" ? earliestRetained(context.writes.slice(0, -slack), retention) : undefined;
  return (await context.pending()).find(
    ({ kind, time }) => ["write", "clustering"].includes(kind) && time < (earliest?.time ?? ""),
  );
}

/**
 * Returns the time up to which the cleaner has done its work. File versions that were superseded before it are already
 * handled.
 */
async function cleanedUpTo(context: HealthContext, retention: Retention): Promise<string> {
  const clean = await context.lastClean();
  if (!clean) return "";
  const before = context.writes.filter(({ time }) => time < clean.instant.time);
  return clean.result?.earliestRetained ?? earliestRetained(before, retention)?.time ?? clean.instant.time;
}

/** The versions that a clean after the last of these writes would have removed. `null` when the input cannot tell. */
async function overdue(
  context: HealthContext,
  retention: Retention,
  writes: Instant[],
  from: string,
): Promise<Supersession[] | null> {
  const byVersions = retention.unit === "file version";
  const until = (byVersions ? writes.at(-1) : earliestRetained(writes, retention))?.time ?? "";
  const found = await supersessionsIn(
    context,
    writes.filter(({ time }) => time >= from && time < until),
  );
  const savepoints = context.completed("savepoint");
  const free = found?.filter(
    ({ previous, time }) => !savepoints.some((saved) => previous <= saved.time && saved.time < time),
  );
  if (!free || !byVersions) return free ?? null;
  return [...groupBy(free, ({ group }) => group).values()]
    .filter((versions) => versions.length >= retention.value)
    .flat();
}

async function supersessionsIn(context: HealthContext, writes: Instant[]): Promise<Supersession[] | null> {
  const { table } = context;
  if (writes.length === 0) return [];
  if (!table.hasContent) {
    const { tallies } = await context.survey();
    const times = new Set(writes.map(({ time }) => time));
    return tallies.length === 0
      ? null
      : tallies.flatMap((tally) => tally.supersessions).filter(({ time }) => times.has(time));
  }
  // Compaction and clustering are rare among delta commits, and they are what leaves old versions.
  const deltas = newestWithinBudget(writes.filter(({ action }) => action === "deltacommit"));
  const others = newestWithinBudget(writes.filter(({ action }) => action !== "deltacommit"));
  const found = await table.map([...others, ...deltas], async (write) => {
    const commit = await table.commit(write);
    return commit && supersessionsBy(commit, write.time);
  });
  return found.some(present) ? found.filter(present).flat() : null;
}

function supersessionsBy({ stats, replaced }: Commit, time: string): Supersession[] {
  const rewritten = stats.filter((stat) => stat.prevCommit && stat.prevCommit !== time && fileKindOf(stat) === "base");
  return [
    ...rewritten.map((stat) => ({ group: groupKey(stat), time, previous: stat.prevCommit ?? "" })),
    ...replaced.map((group) => ({ group: groupKey(group), time, previous: "" })),
  ];
}
