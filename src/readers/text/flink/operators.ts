// A JobManager does not log the options of a Hudi sink, but it logs the operators that Hudi builds from them (Pipelines).
import type { Setting } from "../../../core/setting.js";

/** The settings under which Hudi builds each operator. */
const SETTINGS_OF_OPERATOR: Record<string, Record<string, string>> = {
  bucket_assigner: { "index.type": "FLINK_STATE" },
  bucket_write: { "index.type": "BUCKET" },
  consistent_bucket_write: { "index.type": "BUCKET", "hoodie.index.bucket.engine": "CONSISTENT_HASHING" },
  index_bootstrap: { "index.bootstrap.enabled": "true" },
  batch_index_bootstrap: { "index.bootstrap.enabled": "true" },
  hoodie_append_write: { "write.operation": "insert" },
  hoodie_bulk_insert_write: { "write.operation": "bulk_insert" },
  bucket_bulk_insert: { "write.operation": "bulk_insert", "index.type": "BUCKET" },
  compact_task: { "compaction.async.enabled": "true" },
  clustering_task: { "clustering.async.enabled": "true" },
};

/** Where the first operator runs and the job lacks the one for the option, the option is off. */
const OFF_WHEN_ABSENT: [operator: string, option: string][] = [
  ["bucket_assigner", "index.bootstrap.enabled"],
  ["bucket_assigner", "compaction.async.enabled"],
  ["bucket_write", "compaction.async.enabled"],
  ["hoodie_append_write", "clustering.async.enabled"],
];

/** A writing operator is followed by its table's name, with the database's in front from 0.13. */
const OPERATOR = new RegExp(
  String.raw`\b(${Object.keys(SETTINGS_OF_OPERATOR).join("|")}|stream_write)\b(?:: (?:\w+\.)?(\w+))?`,
  "g",
);

/** The Hudi operators in the name of a task, which is a chain such as `bucket_write: db.orders -> Sink: clean_commits`. */
export const hudiOperatorsIn = (task: string): { operator: string; table: string | undefined }[] =>
  Array.from(task.matchAll(OPERATOR), ([, operator = "", table]) => ({ operator, table }));

/** `origins` has the place in the log of each operator. `isWholeJob` says that the log shows all of the job's operators. */
export function settingsOfOperators(origins: ReadonlyMap<string, string>, isWholeJob: boolean): Setting[] {
  const shown = [...origins].flatMap(([operator, origin]) =>
    Object.entries(SETTINGS_OF_OPERATOR[operator] ?? {}).map(([key, value]) => ({ key, value, origin })),
  );
  const absent = OFF_WHEN_ABSENT.flatMap(([operator, key]) => {
    const origin = origins.get(operator);
    return isWholeJob && origin && !shown.some((setting) => setting.key === key) ? { key, value: "false", origin } : [];
  });
  return [...shown, ...absent];
}
