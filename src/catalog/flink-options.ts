// The options of Hudi's Flink writer, and which of the keys that Spark jobs use each of them stands for.
// `scripts/code-index/flink-options.ts` reads the names, types, defaults and fallback keys from the Flink bundles.
import { memoize, unique } from "../core/collections.js";
import { lazy, readData } from "../core/data.js";
import type { Setting } from "../core/setting.js";
import { spellingsOf } from "./config-keys.js";
import { isAtLeast } from "./version.js";

export interface FlinkOption {
  /** The name of its field in the class `FlinkOptions`. */
  constant: string;
  /** The simple name of its Java type, such as `Boolean`. */
  type: string;
  default?: string | undefined;
  /** Other keys that Flink reads when this one is absent. */
  fallbacks?: string[] | undefined;
}

/** The options of each release whose bundle was read, the oldest release first. */
const releases = lazy(() =>
  Object.entries(readData<Record<string, Record<string, FlinkOption>>>("flink-options")).map(([release, options]) => ({
    release,
    options: new Map(Object.entries(options)),
  })),
);

/** Every option of any release. Where releases differ, the newest counts. */
const allOptions = lazy(() => new Map(releases().flatMap(({ options }) => [...options])));

/** Whether only a Flink job uses this key. Spark jobs use the `hoodie.` keys too, and any file may have a `path`. */
const isFlinksAlone = (key: string): boolean => !key.startsWith("hoodie.") && key !== "path";

/** The names, old ones included, that only Flink jobs use. */
export const flinkOptionNames = lazy(
  () => new Set([...allOptions()].flatMap(([name, { fallbacks = [] }]) => [name, ...fallbacks]).filter(isFlinksAlone)),
);

export const flinkOption = (name: string): FlinkOption | undefined => allOptions().get(name);

/** The key behind a constant of `FlinkOptions`, such as `TABLE_TYPE`. */
export const keyOfFlinkConstant = (constant: string): string | undefined =>
  [...allOptions()].findLast(([, option]) => option.constant === constant)?.[0];

/** Whether the setting is one that only a Flink job has: an option of Hudi's sink, or one of Flink's checkpoint settings. */
export function isFlinkSetting({ key, value }: Pick<Setting, "key" | "value">): boolean {
  if (key === "connector") return value === "hudi";
  if (key.startsWith("hoodie.") || key.startsWith("spark.")) return false;
  return key.startsWith("execution.checkpointing.") || flinkOptionNames().has(key);
}

/** The option's name, and then its older names. */
export const flinkSpellings = (name: string): string[] => [
  name,
  ...(flinkOption(name)?.fallbacks ?? []).filter(isFlinksAlone),
];

/** The default in the newest catalogued release that is not newer than the job's. An unknown release gets the newest. */
export function flinkDefault(name: string, version: string | null): string | null {
  const known = releases().findLast(({ release }) => isAtLeast(version, release) !== false) ?? releases()[0];
  return known?.options.get(name)?.default ?? flinkOption(name)?.default ?? null;
}

/** How a release spells an option. A release before the option was renamed knows only its older name. */
export function flinkNameIn(name: string, version: string | null): string {
  const known = releases().findLast(({ release }) => isAtLeast(version, release) !== false);
  return flinkSpellings(name).find((spelling) => known?.options.has(spelling)) ?? name;
}

/** Flink hands these keys on to Hudi's write client, where they win over its own option (FlinkWriteClients). */
const READ_BY_FLINK: Record<string, string> = {
  "hoodie.compact.inline.trigger.strategy": "compaction.trigger.strategy",
  "hoodie.compact.inline.max.delta.commits": "compaction.delta_commits",
  "hoodie.compact.inline.max.delta.seconds": "compaction.delta_seconds",
  "hoodie.compaction.target.io": "compaction.target_io",
  "hoodie.clustering.async.max.commits": "clustering.delta_commits",
  "hoodie.clustering.plan.strategy.max.num.groups": "clustering.plan.strategy.max.num.groups",
  "hoodie.clean.async.enabled": "clean.async.enabled",
  "hoodie.clean.policy": "clean.policy",
  "hoodie.clean.commits.retained": "clean.retain_commits",
  "hoodie.clean.hours.retained": "clean.retain_hours",
  "hoodie.clean.fileversions.retained": "clean.retain_file_versions",
  "hoodie.keep.min.commits": "archive.min_commits",
  "hoodie.keep.max.commits": "archive.max_commits",
  "hoodie.metadata.enable": "metadata.enabled",
  "hoodie.metadata.compact.max.delta.commits": "metadata.compaction.delta_commits",
  // From 0.14 these three are fallback keys of their option.
  "hoodie.index.type": "index.type",
  "hoodie.datasource.write.precombine.field": "precombine.field",
  "hoodie.datasource.write.payload.class": "payload.class",
};

/** Flink never reads these keys, or overwrites them with its own option (HoodieTableSink, HiveSyncContext). */
const IGNORED_BY_FLINK: Record<string, string> = {
  "hoodie.datasource.write.table.type": "table.type",
  "hoodie.datasource.write.operation": "write.operation",
  "hoodie.datasource.hive_sync.enable": "hive_sync.enabled",
  "hoodie.datasource.meta.sync.enable": "hive_sync.enabled",
  "hoodie.datasource.hive_sync.database": "hive_sync.db",
  "hoodie.datasource.hive_sync.table": "hive_sync.table",
  "hoodie.datasource.hive_sync.mode": "hive_sync.mode",
  "hoodie.datasource.hive_sync.jdbcurl": "hive_sync.jdbc_url",
  "hoodie.datasource.hive_sync.metastore.uris": "hive_sync.metastore.uris",
  "hoodie.datasource.hive_sync.partition_fields": "hive_sync.partition_fields",
  "hoodie.datasource.hive_sync.partition_extractor_class": "hive_sync.partition_extractor_class",
  "hoodie.datasource.hive_sync.support_timestamp": "hive_sync.support_timestamp",
  "hoodie.datasource.hive_sync.skip_ro_suffix": "hive_sync.skip_ro_suffix",
};

export interface FlinkCounterpart {
  option: string;
  /** Whether Flink reads only the option, and ignores the key that Spark jobs use. */
  ignoresKey: boolean;
}

/** Flink's option that means the same as one of Hudi's keys, in the same unit. */
export const flinkCounterpart = memoize((key: string): FlinkCounterpart | null => {
  const [option] = unique(
    spellingsOf(key).flatMap(
      (name) => (name.startsWith("hoodie.") && (READ_BY_FLINK[name] ?? IGNORED_BY_FLINK[name])) || [],
    ),
  );
  return option ? { option, ignoresKey: Object.values(IGNORED_BY_FLINK).includes(option) } : null;
});

/** The keys of Hudi's that one of Flink's options stands for. */
export const keysOfFlinkOption = (option: string): string[] =>
  Object.entries({ ...READ_BY_FLINK, ...IGNORED_BY_FLINK }).flatMap(([key, name]) => (name === option ? key : []));
