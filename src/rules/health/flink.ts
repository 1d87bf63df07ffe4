import type { Setting } from "../../core/setting.js";
import type { Table } from "../../readers/hudi/table.js";

/** The options of Hudi's `FlinkOptions` that stand for a writer key, with the defaults that differ from Spark's. */
export const FLINK_OPTIONS: Record<string, { name: string; default?: string }> = {
  "hoodie.compact.inline.trigger.strategy": { name: "compaction.trigger.strategy" },
  "hoodie.compact.inline.max.delta.commits": { name: "compaction.delta_commits" },
  "hoodie.compact.inline.max.delta.seconds": { name: "compaction.delta_seconds" },
  "hoodie.clean.policy": { name: "clean.policy" },
  "hoodie.clean.commits.retained": { name: "clean.retain_commits", default: "30" },
  "hoodie.clean.hours.retained": { name: "clean.retain_hours" },
  "hoodie.clean.fileversions.retained": { name: "clean.retain_file_versions", default: "5" },
  "hoodie.keep.min.commits": { name: "archive.min_commits", default: "40" },
  "hoodie.keep.max.commits": { name: "archive.max_commits", default: "50" },
  "hoodie.metadata.enable": { name: "metadata.enabled" },
  "hoodie.metadata.compact.max.delta.commits": { name: "metadata.compaction.delta_commits" },
};

/** Flink's checkpoint messages, client ids and view settings. */
const LEFT_IN_AUX = /^(?:ckp_meta|\.ids$|view_storage_conf)/;

export async function isWrittenByFlink(table: Table, settings: readonly Setting[]): Promise<boolean> {
  const options = new Set(["connector", ...Object.values(FLINK_OPTIONS).map(({ name }) => name)]);
  if (settings.some(({ key }) => options.has(key))) return true;
  return (await table.hoodie.folder(".aux").list()).some(({ name }) => LEFT_IN_AUX.test(name));
}
