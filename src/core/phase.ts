/**
 * The phases by which Spark stages are classified, in the order in which a write goes through them. `workflow/`
 * describes each.
 */
export const PHASES = [
  "source-read",
  "dedupe",
  "index-lookup",
  "workload-profile",
  "partition",
  "write",
  "commit",
  "metadata-write",
  "compaction",
  "clustering",
  "clean",
  "archive",
  "rollback",
  "restore",
  "savepoint",
  "listing",
  "query",
  "non-hudi",
  "unknown",
] as const;

export type Phase = (typeof PHASES)[number];
