// The limit on delta commits that wait for a compaction, as a health check reads and records it.
import { number } from "../../core/format.js";
import type { Millis } from "../../core/units.js";
import { type Backlog, limitFromHistory, limitFromTrigger, readTrigger } from "../../derive/table/backlog.js";
import type { CheckLog } from "./log.js";

/**
 * Works out how many delta commits may wait, and records that in the check's log.
 *
 * `allowed` gives the limit in words, with its source when no setting gave it. `missingKey` is the setting that would
 * decide, when neither the writer's config nor the table's own history shows the limit.
 */
export function findBacklogLimit(log: CheckLog, prefix: string, backlog: Backlog, least = 0) {
  const trigger = readTrigger(log, prefix);
  // A user who gives a commit count but no strategy is assumed to have left the strategy at its default.
  const { known, key } = trigger.strategy.value === "TIME_ELAPSED" ? trigger.seconds : trigger.commits;
  const usual = limitFromHistory(backlog);
  const limit = Math.max(limitFromTrigger(trigger, backlog), known ? 0 : (usual ?? 0), least);
  log.derive({ "unhealthy.threshold.delta.commits": limit });
  const source = limit === usual ? "by the table's own cadence " : "by default ";
  const allowed = `${known ? "" : source}the limit is ${number(limit)}`;
  return { limit, allowed, missingKey: known || usual !== null ? null : key };
}

export function backlogDuration({ last, deltas }: Backlog): Millis | null {
  const [from, to] = [last?.start ?? deltas.find(({ start }) => start !== null)?.start, deltas.at(-1)?.start];
  return from && to ? Math.max(0, to - from) : null;
}
