// Whether inserts can store a key twice. `config check`, `phases` and `diagnose` all judge it here.
import { booleanOf, stringOf } from "../catalog/config.js";
import { count } from "../core/format.js";
import { DROP_DUPLICATES, type InsertingJob, readsPolicy, requestedPolicy } from "../derive/duplicate-policy.js";
import type { CommitDigest } from "../derive/table/history.js";

export const isInsert = (operation: string | null | undefined): boolean =>
  operation === "insert" || operation === "bulk_insert";

/** Whether an insert drops, or fails on, a key that the table has. `null` when that depends on an unknown release. */
export function guardsInserts(job: InsertingJob, operation = "insert"): boolean | null {
  if (booleanOf(job.settings, DROP_DUPLICATES)) return true;
  return requestedPolicy(job, operation) !== null && readsPolicy(job);
}

/** The writer's operation, if it is known to write each row without looking for its key. */
export function blindOperation(job: InsertingJob): string | null {
  const operation = stringOf(job.settings, "hoodie.datasource.write.operation")?.toLowerCase() ?? "";
  return isInsert(operation) && guardsInserts(job, operation) === false ? operation : null;
}

export const TWIN_PARTITIONS = { value: 3, why: "Two batches can match in the counts of fewer partitions by chance." };

/** A sign in the commits that an insert brought keys which the table already had. No key is read, so it is no proof. */
export function signOfRepeatedKeys(
  commits: CommitDigest[],
  partitions: number,
): { text: string; commits: CommitDigest[] } | null {
  const seen = new Map<string, CommitDigest>();
  let updating: CommitDigest | undefined;
  for (const commit of commits) {
    if (isInsert(commit.operation) && commit.inserts > 0) {
      const twin = commit.partitions >= partitions && seen.get(commit.spread);
      const added = count(commit.inserts, "record");
      if (twin)
        return {
          text: `an insert of ${added} matches an earlier write in every partition, as a batch that ran twice does`,
          commits: [twin, commit],
        };
      if (updating)
        return {
          text: `${added} were inserted after an upsert had shown that keys come again`,
          commits: [updating, commit],
        };
    }
    if (commit.operation === "upsert" && commit.updates > 0) updating = commit;
    seen.set(commit.spread, commit);
  }
  return null;
}
