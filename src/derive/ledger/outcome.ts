// A write's ledger says what became of its rows. This file works out the half of it that the table's timeline gives.
// Before a write opens any file, Hudi saves in its inflight record how many rows it will send to each file group
// (`saveWorkloadProfileMetadataToInflight`). The completed record says how many rows each file really took.
import { groupBy, sum } from "../../core/collections.js";
import { parseCommit } from "../../readers/hudi/commit.js";
import {
  type Commit,
  fileKindOf,
  groupKey,
  type Instant,
  type Table,
  type WriteStat,
} from "../../readers/hudi/table.js";
import { ingests } from "../table/history.js";
import { type CommitCounts, type Ledger, NO_INTAKE } from "./model.js";

const inserts = (stats: WriteStat[]): number => sum(stats, ({ numInserts }) => numInserts);
const updates = (stats: WriteStat[]): number => sum(stats, ({ numUpdateWrites }) => numUpdateWrites);
const deletes = (stats: WriteStat[]): number => sum(stats, ({ numDeletes }) => numDeletes);
const errors = (stats: WriteStat[]): number => sum(stats, ({ totalWriteErrors }) => totalWriteErrors);
const isLog = (stat: WriteStat): boolean => fileKindOf(stat) === "log";

/** An inflight record has one entry with no file id for each partition, which counts all its new keys. */
const newKeys = (planned: WriteStat[]): number => inserts(planned.filter(({ fileId }) => fileId === ""));

/** The ledger of a completed write, without the event log's half. `null` for compaction and clustering, which bring no rows. */
export async function ledgerOfCommit(table: Table, instant: Instant, commit: Commit): Promise<Ledger | null> {
  if (!ingests(instant, commit.operation)) return null;
  return { ...NO_INTAKE, ...countOutcome(await plannedWrites(table, instant), commit.stats) };
}

/**
 * Reads how many rows the write planned to send to each file group. Returns `null` if no such plan was saved, as for a
 * bulk insert, a Flink writer, or a commit in the archive of table version 8 or later.
 */
export async function plannedWrites(table: Table, instant: Instant): Promise<WriteStat[] | null> {
  const inflight = await table.record(instant, "inflight");
  const stats = inflight ? parseCommit(inflight).stats : [];
  return stats.some(({ fileId }) => fileId === "") ? stats : null;
}

export const plannedRows = (planned: WriteStat[]): number => newKeys(planned) + updates(planned);

export function countOutcome(planned: WriteStat[] | null, written: WriteStat[]): CommitCounts {
  const logs = written.filter(isLog);
  const bases = written.filter((stat) => !isLog(stat));
  const groupsWithLogs = new Set(logs.map(groupKey));
  const sentToBases = planned?.filter((stat) => !groupsWithLogs.has(groupKey(stat)));
  const allWentToLogs = logs.length > 0 && updates(sentToBases ?? bases) === 0;
  return {
    taggedInserts: planned && newKeys(planned),
    taggedUpdates: planned && updates(planned),
    inserted: inserts(written),
    applied: allWentToLogs && updates(logs) > 0 ? null : updates(bases),
    logged: updates(logs),
    ignored: sentToBases && !allWentToLogs ? countIgnored(sentToBases, bases) : null,
    deleted: deletes(written),
    countsAreExact: !written.some(({ numInserts, numDeletes }) => numInserts > 0 && numDeletes > 0),
    failed: errors(written),
  };
}

/**
 * Counts the updates that were planned and changed nothing. It compares whole partitions, because the inflight record
 * does not say which file a new key will go to.
 */
function countIgnored(planned: WriteStat[], bases: WriteStat[]): number {
  const writtenIn = groupBy(bases, ({ partition }) => partition);
  return sum(
    groupBy(planned, ({ partition }) => partition),
    ([partition, sent]) => {
      const written = writtenIn.get(partition) ?? [];
      // The bucket index tags a new key as an update, and it turns out to be an insert when the file is merged.
      const turnedInserts = Math.max(0, inserts(written) - newKeys(sent));
      return Math.max(0, updates(sent) - updates(written) - deletes(written) - errors(written) - turnedInserts);
    },
  );
}
