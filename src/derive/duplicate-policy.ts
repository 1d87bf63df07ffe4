// The two settings that make an insert look for the keys that the table already has.
import { booleanOf, enumOf } from "../catalog/config.js";
import { isAtLeast } from "../catalog/version.js";
import type { Setting } from "../core/setting.js";

export const DROP_DUPLICATES = "hoodie.datasource.write.insert.drop.duplicates";
export const DUPLICATE_POLICY = "hoodie.datasource.insert.dup.policy";
/** From this release HoodieSparkSqlWriter reads the policy. In 0.14 and 0.15 only SQL's INSERT INTO does. */
export const POLICY_READ_FROM = "1.0.1";

export interface InsertingJob {
  settings: readonly Setting[];
  /** The Hudi release. */
  version: string | null;
}

/** `DROP` or `FAIL`, if the settings ask that of this operation. `bulk_insert` ignores the policy. */
export function requestedPolicy({ settings }: InsertingJob, operation: string): string | null {
  const policy = enumOf(settings, DUPLICATE_POLICY) ?? "NONE";
  return operation === "insert" && policy !== "NONE" ? policy : null;
}

/** Whether a DataFrame write obeys the policy. `null` when the release is unknown. */
export const readsPolicy = ({ version }: InsertingJob): boolean | null => isAtLeast(version, POLICY_READ_FROM);

/** Whether the writer is set to discard a row whose key the table has. */
export const dropsStoredKeys = (job: InsertingJob, operation: string): boolean =>
  booleanOf(job.settings, DROP_DUPLICATES) === true ||
  (requestedPolicy(job, operation) === "DROP" && readsPolicy(job) !== false);
