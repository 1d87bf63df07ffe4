// Decides the conditions that steps depend on. `null` means that the evidence does not say.

import { booleanOf, enumOf, findSetting, stringOf } from "../../catalog/config.js";
import { isFlinkSetting } from "../../catalog/flink-options.js";
import { GLOBAL_INDEX } from "../../catalog/hazards.js";
import type { Condition, Engine } from "../../catalog/ladders.js";
import { maxBy, present } from "../../core/collections.js";
import type { Setting } from "../../core/setting.js";
import { streamerFlags } from "../../derive/run/streamer.js";
import { CHANGELOG } from "../flink/writer.js";
import { defaultIndex, effectiveValue, givenValue, type TargetJob } from "../remedies/job.js";
import type { Facts } from "./facts.js";
import { assessStageLoad, classifyMemoryFault, stageAtFault } from "./memory.js";
import { allFrames, qualifiedMethod } from "./origin.js";

type Answer = boolean | null;

export const OPERATION = "hoodie.datasource.write.operation";
export const LOCK_MODE = "hoodie.write.concurrency.mode";
export const LOCK_PROVIDER = "hoodie.write.lock.provider";

const not = (answer: Answer): Answer => (answer === null ? null : !answer);
const fits = (value: string | null | undefined, expression: RegExp): Answer => (value ? expression.test(value) : null);

/** Returns the job's index type in upper case, or `null` if the evidence does not show it. */
export function findIndexType(facts: Facts): string | null {
  const named = enumOf(facts.settings, "hoodie.index.type") ?? facts.operation?.index?.toUpperCase();
  return named ?? (facts.hasConfig ? defaultIndex(isFlink(facts)) : null);
}

/** A log shows the engine best, since Spark may be reading a table that Flink writes. Then the options do, and then the table. */
export function isFlink({ evidence, run, settings, writers, tableFacts }: Facts): boolean {
  const engines = evidence.logs.map(({ engine }) => engine).filter(present);
  if (run || engines.length > 0) return engines.includes("flink");
  return settings.some(isFlinkSetting) || (tableFacts?.writer.flink === true && writers.length === 0);
}

function hasFrame({ failure }: Facts, expression: RegExp): boolean {
  return failure !== null && allFrames(failure.trace).some((frame) => expression.test(qualifiedMethod(frame)));
}

/** An event log shows that a bloom index ran, but not whether it was the global one. */
function hasGlobalIndex(facts: Facts): Answer {
  const named = enumOf(facts.settings, "hoodie.index.type");
  if (isFlink(facts) && findIndexType(facts) !== null && named !== "BUCKET") {
    if (booleanOf(facts.settings, CHANGELOG)) return false;
    return booleanOf(facts.settings, "index.global.enabled") ?? (facts.hasConfig || null);
  }
  if (named === null && hasFrame(facts, /Global(?:Bloom|Simple)Index/)) return true;
  return named === null && facts.operation?.index === "bloom" ? null : fits(findIndexType(facts), GLOBAL_INDEX);
}

function isMergeOnRead(facts: Facts): Answer {
  const type =
    enumOf(facts.tableProperties ?? [], "hoodie.table.type") ??
    facts.evidence.healthReports[0]?.tableType ??
    effectiveValue(describeJob(facts), "hoodie.datasource.write.table.type");
  return fits(type, /MERGE_ON_READ/i) ?? (hasFrame(facts, /MergeOnRead|DeltaCommit|HoodieCompactor/) || null);
}

function hasMetadataTable(facts: Facts): Answer {
  const partitions = facts.tableProperties && stringOf(facts.tableProperties, "hoodie.table.metadata.partitions");
  if (partitions) return true;
  return booleanOf(facts.settings, "hoodie.metadata.enable") ?? (facts.table?.hasContent ? false : null);
}

export const locks = (writer: Setting[]): boolean =>
  /_CONCURRENCY_CONTROL$/.test(enumOf(writer, LOCK_MODE) ?? "") && findSetting(writer, LOCK_PROVIDER) !== null;

function isLocked(facts: Facts): Answer {
  if (facts.writers.length > 0 && facts.writers.every(locks)) return true;
  const unresolved = facts.evidence.configs.flatMap((config) => config.unresolved);
  if ([LOCK_MODE, LOCK_PROVIDER].some((key) => findSetting(unresolved, key))) return null;
  // HoodieStreamer sets up a lock by itself.
  return facts.hasConfig && !isStreamer(facts) ? false : null;
}

function isStreamer(facts: Facts): Answer {
  if (facts.evidence.configs.some(({ streamer }) => streamer) || hasFrame(facts, /\.(?:delta)?streamer\./)) return true;
  if (facts.run && streamerFlags(facts.run.run)) return true;
  return facts.run || hasFrame(facts, /HoodieSparkSqlWriter/) || isFlink(facts) ? false : null;
}

function isWriter(facts: Facts): Answer {
  const phase = facts.failure?.phase;
  if (phase === "query") return false;
  if (hasFrame(facts, /WriteClient|SqlWriter|\.table\.action\.|\.hudi\.sink\./) || facts.failure?.operation)
    return true;
  return hasFrame(facts, /FileScanRDD|HoodieMergeOnReadRDD|IncrementalRelation/) ? false : null;
}

const memory = (kind: ReturnType<typeof classifyMemoryFault>) => (facts: Facts) => {
  const fault = classifyMemoryFault(facts);
  return fault === null ? null : fault === kind;
};

const DECIDERS: Record<Condition, (facts: Facts) => Answer> = {
  "merge-on-read": isMergeOnRead,
  "metadata-table": hasMetadataTable,
  "no-metadata-table": (facts) => not(hasMetadataTable(facts)),
  "bloom-index": (facts) => fits(findIndexType(facts), /BLOOM/),
  "simple-index": (facts) => fits(findIndexType(facts), /SIMPLE/),
  "partition-scoped-index": (facts) => not(hasGlobalIndex(facts)),
  "global-index": hasGlobalIndex,
  "not-upsert": (facts) => fits(effectiveValue(describeJob(facts), OPERATION), /^(?:bulk_)?insert$/i),
  "bulk-insert": (facts) =>
    fits(facts.operation?.type ?? effectiveValue(describeJob(facts), OPERATION), /^bulk_insert$/i),
  "no-lock": (facts) => not(isLocked(facts)),
  locked: isLocked,
  "hive-lock": (facts) =>
    hasFrame(facts, /HiveMetastoreBasedLockProvider/) || fits(stringOf(facts.settings, LOCK_PROVIDER), /HiveMetastore/),
  streamer: isStreamer,
  "hudi-source": (facts) =>
    hasFrame(facts, /\.HoodieIncrSource\./) ||
    fits(givenValue(describeJob(facts), "--source-class"), /\.HoodieIncrSource$/),
  reader: (facts) => not(isWriter(facts)),
  writer: isWriter,
  "pending-instant": ({ pending }) => pending && pending.length > 0,
  unchecked: ({ faults }) => faults === null,
  // An event log lists every Spark setting that was given.
  speculation: ({ settings, run }) => booleanOf(settings, "spark.speculation") ?? (run ? false : null),
  "container-killed": memory("container"),
  "heap-exhausted": memory("heap"),
  "direct-memory": memory("direct"),
  "array-limit": memory("array"),
  "fetch-failed": memory("fetch"),
  skewed: (facts) => assessStageLoad(facts).skewed,
  even: (facts) => not(assessStageLoad(facts).skewed),
  "reads-shuffle": (facts) => stageAtFault(facts)?.readsShuffle ?? null,
  "reads-source": (facts) => not(stageAtFault(facts)?.readsShuffle ?? null),
  "gc-pressure": (facts) => assessStageLoad(facts).collecting,
};

export const holds = (condition: Condition, facts: Facts): Answer => DECIDERS[condition](facts);

/**
 * Finds the job's engine. If no log names it, the key `hoodie.datasource.write.operation` shows Spark, because only
 * Spark's writer reads that key.
 */
function findEngine(facts: Facts): Engine | null {
  if (isFlink(facts)) return "flink";
  if (facts.run) return "spark";
  const logged = facts.evidence.logs.map(({ engine }) => engine).find(present);
  return logged ?? (findSetting(facts.settings, OPERATION) && "spark");
}

/** What the evidence shows of the job, for the review of the settings that are proposed for it. */
export function describeJob(facts: Facts): TargetJob {
  const { logs, configs } = facts.evidence;
  const flags = configs.findLast(({ streamer }) => streamer)?.streamer?.flags;
  return {
    settings: facts.settings,
    version: facts.hudiVersion?.value ?? null,
    hasWholeConfig: facts.hasConfig,
    engine: findEngine(facts),
    sparkVersion: facts.run?.run.application.sparkVersion ?? logs.map(({ sparkVersion }) => sparkVersion).find(present),
    executorCores: maxBy(facts.run?.run.executors ?? [], ({ cores }) => cores ?? 0)?.cores || null,
    tableProperties: facts.tableProperties,
    streamerFlags: flags ?? (facts.run && streamerFlags(facts.run.run)) ?? (isStreamer(facts) === false ? false : null),
    stage: stageAtFault(facts),
  };
}
