// What is known about the job whose settings a remedy would change.

import { defaultIn, enumOf, keyIn, spellingIn, stringOf } from "../../catalog/config.js";
import { flinkCounterpart, flinkDefault, isFlinkSetting } from "../../catalog/flink-options.js";
import type { Engine } from "../../catalog/ladders.js";
import { fixedOverhead, OVERHEAD } from "../../catalog/spark-memory.js";
import type { Change } from "../../core/finding.js";
import type { Setting } from "../../core/setting.js";

/** Only the first two fields are required. What is left out counts as unknown, and never rules a change out. */
export interface TargetJob {
  /** Spark's settings and the writer's, in rising order of authority. */
  settings: readonly Setting[];
  /** The Hudi release. */
  version: string | null;
  /** Whether `settings` is the writer's whole config, so that a Hudi key which it lacks is at its default. */
  hasWholeConfig?: boolean;
  engine?: Engine | null;
  sparkVersion?: string | null;
  /** The most cores that any executor had. */
  executorCores?: number | null;
  tableProperties?: readonly Setting[] | null;
  /** HoodieStreamer's flags by name, without the dashes. `false` when the job is known to be something else. */
  streamerFlags?: Record<string, string> | false | null;
  /** The stage at fault, where the remedy is for one stage. */
  stage?: StageAtFault | null;
}

export interface StageAtFault {
  tasks: number;
  readsShuffle: boolean;
  /** Whether Spark SQL made that shuffle. Hudi sizes its own shuffles by its own settings. */
  readsSqlShuffle: boolean;
}

/** A change that has not been reviewed yet. Only `reviewChanges` turns it into one that a report can hold. */
export interface Proposal extends Change {
  job: TargetJob;
}

/**
 * The key is a setting's name, or a flag of HoodieStreamer with its dashes. The value is a literal, a direction
 * (`higher`, `lower`, `unset`), or a few words that describe it.
 */
export function propose(job: TargetJob, key: string, value: string | number | boolean): Proposal {
  return { key: spellingIn(key, job.version), current: givenValue(job, key), proposed: String(value), job };
}

/** The value that the evidence shows, under any spelling of the key. */
export function givenValue({ settings, streamerFlags }: TargetJob, key: string): string | null {
  if (!key.startsWith("--")) return key === OVERHEAD ? fixedOverhead(settings) : stringOf(settings, key);
  const value = streamerFlags ? streamerFlags[key.slice(2)] : null;
  // A switch has no value, and an event log shows only that a flag is there.
  return value && value !== "true" ? value : null;
}

/** Whether HoodieStreamer is given this flag. `null` when its command line is not in the evidence. */
export const hasFlag = ({ streamerFlags }: TargetJob, flag: string): boolean | null =>
  streamerFlags ? flag.slice(2) in streamerFlags : null;

/** The setting that runs a service depends on the kind of job, which a table does not show. `diagnose` finds it out. */
export const knowsKindOfJob = (job: TargetJob): boolean => job.settings.length > 0 && job.streamerFlags !== undefined;

/** Where the evidence names no engine, an option that only Flink has shows it. */
export const isFlinkJob = ({ engine, settings }: Pick<TargetJob, "engine" | "settings">): boolean =>
  engine ? engine === "flink" : settings.some(isFlinkSetting);

/** The given value or else, where the whole config is known, the default. Flink has defaults of its own. */
export function effectiveValue(job: TargetJob, key: string): string | null {
  const given = givenValue(job, key);
  if (given !== null || !job.hasWholeConfig) return given;
  if (isFlinkJob(job)) return flinkDefault(flinkCounterpart(key)?.option ?? key, job.version);
  if (!key.startsWith("hoodie.")) return null;
  return keyIn(key, job.version)?.inferred ? null : defaultIn(key, job.version);
}

/** Whether a key has this value, in any letter case. `null` when its value is unknown. */
export function hasValue(job: TargetJob, key: string, value: string): boolean | null {
  const current = effectiveValue(job, key);
  return current === null ? null : current.toLowerCase() === value.toLowerCase() || isSameNumber(current, value);
}

/** Such as `0` and `0.0`. */
export const isSameNumber = (one: string, other: string): boolean =>
  [one, other].every((text) => /^-?\d{1,15}(?:\.\d+)?$/.test(text)) && Number(one) === Number(other);

export const INDEX_TYPE = "hoodie.index.type";

/** Spark's default is set in Hudi's code, and has been SIMPLE since 0.11. */
export const defaultIndex = (isFlink: boolean): string => (isFlink ? "FLINK_STATE" : "SIMPLE");

/** In upper case. */
export const indexType = (job: TargetJob): string | null =>
  enumOf(job.settings, INDEX_TYPE) ?? (job.hasWholeConfig ? defaultIndex(isFlinkJob(job)) : null);

export const tableType = ({ settings, tableProperties }: TargetJob): string | null =>
  enumOf(tableProperties ?? [], "hoodie.table.type") ?? enumOf(settings, "hoodie.datasource.write.table.type");
