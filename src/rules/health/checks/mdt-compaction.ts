import { count } from "../../../core/format.js";
import { MINUTE } from "../../../core/units.js";
import { measureBacklog } from "../../../derive/table/backlog.js";
import type { PendingInstant } from "../../../derive/table/model.js";
import { type Instant, isCompleted } from "../../../readers/hudi/table.js";
import { backlogDuration, findBacklogLimit } from "../backlog.js";
import { blockedBy } from "../blocked.js";
import { defineCheck, type HealthContext, healthy, lackingProperty, unhealthy } from "../check.js";
import { metadataInUse } from "../metadata.js";

const ACTION =
  "The writer compacts the metadata table by itself, and retries a pending plan on each write. Look in the driver log for " +
  "why it does not, and bring that log to `hudi-rca diagnose`.";

export const mdtCompaction = defineCheck({
  id: "mdt-compaction",
  about: "a metadata table that is not being compacted, and what stops it",
  pattern: "HUDI-RCA-018",
  thresholds: {
    saneDeltas: { value: 200, why: "Twenty times the default. Each listing of the table merges this many logs." },
  },
  async check(context, { saneDeltas }) {
    const metadata = await metadataInUse(context);
    if ("status" in metadata) return metadata;
    const [instants, pending] = await Promise.all([metadata.instants(), context.pending()]);
    const backlog = measureBacklog(instants);
    const { last, deltas, plans } = backlog;
    const span = backlogDuration(backlog);
    // Each partition of a new metadata table begins with a delta commit of its own, before any write can trigger a compaction.
    const initial = deltas.filter(({ start }) => start === null).length;
    const { limit, allowed, missingKey } = findBacklogLimit(
      context.log,
      "hoodie.metadata.compact",
      backlog,
      initial + 1,
    );
    context.log.observe({
      "mdt.delta.commits.since.compaction": deltas.length,
      "last.mdt.compaction.instant": last?.time ?? null,
      "latest.mdt.delta.commit.instant": deltas.at(-1)?.time ?? null,
      "lag.duration.minutes": span === null ? null : Math.floor(span / MINUTE),
      "pending.mdt.compactions": plans.length,
      "data.table.earliest.pending.instant": pending[0]?.time ?? null,
    });

    const measured = `The metadata table has ${count(deltas.length, "delta commit")} ${last ? "since its last compaction" : "and no compaction"}`;
    if (deltas.length <= limit) return healthy(`${measured}; ${allowed}.`);
    const obstacle = obstacleAmong(pending, instants, context);
    if (obstacle?.writer === "alive")
      return healthy(
        `${measured}, and is waiting for ${obstacle.kind} ${obstacle.time}, which shows recent signs of work.`,
      );
    const isSettled = !missingKey || obstacle || plans.length > 0 || deltas.length > saneDeltas;
    if (!isSettled) return lackingProperty(missingKey, `${measured}.`);
    const own = plans[0] ? `Its compaction ${plans[0].time} has not finished.` : "None is planned.";
    const reason = obstacle ? `It cannot compact past pending ${obstacle.kind} ${obstacle.time}.` : own;
    const blocked = obstacle && (await blockedBy(context, obstacle));
    return unhealthy(`${measured}; ${allowed}. ${reason}`, { action: ACTION, ...blocked?.details });
  },
});

/**
 * Finds the pending instant that blocks the metadata table's compaction. Up to table version 6 any earlier pending
 * instant blocks it. In later versions, only one that the metadata table has already committed does.
 */
function obstacleAmong(
  pending: PendingInstant[],
  instants: Instant[],
  { table }: HealthContext,
): PendingInstant | undefined {
  const committed = instants.filter(isCompleted).map(({ time }) => time);
  const times = new Set(committed);
  return pending.find(({ time }) =>
    table.properties.layout === 2 ? times.has(time) : time <= (committed.at(-1) ?? ""),
  );
}
