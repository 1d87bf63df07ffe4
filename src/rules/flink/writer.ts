// What a Flink job does, as far as its options show it. Hudi's `OptionsResolver` decides the same things in the same way.
import { booleanOf, enumOf, stringOf } from "../../catalog/config.js";
import { flinkDefault } from "../../catalog/flink-options.js";
import type { Setting } from "../../core/setting.js";

export const OPERATION = "write.operation";
export const TABLE_TYPE = "table.type";
export const INDEX_TYPE = "hoodie.index.type";
export const GLOBAL_INDEX = "index.global.enabled";
export const BOOTSTRAP = "index.bootstrap.enabled";
export const CHANGELOG = "changelog.enabled";
export const STATE_TTL = "index.state.ttl";
export const CHECKPOINT_INTERVAL = "execution.checkpointing.interval";

export type Service = "compaction" | "clustering";

/** The option that has the job make a service's plans, and the one that has it run them. */
export const plansOption = (service: Service): string => `${service}.schedule.enabled`;
export const runsOption = (service: Service): string => `${service}.async.enabled`;

export interface FlinkWriterFacts {
  settings: readonly Setting[];
  tableProperties?: readonly Setting[] | null;
  version: string | null;
}

/** An option that is not given is taken to be at Flink's default. */
export const isOn = ({ settings, version }: FlinkWriterFacts, option: string): boolean =>
  booleanOf(settings, option) ?? flinkDefault(option, version) === "true";

export const operationOfJob = ({ settings }: FlinkWriterFacts): string =>
  stringOf(settings, OPERATION)?.toLowerCase() ?? "upsert";

export const isMergeOnRead = ({ settings, tableProperties }: FlinkWriterFacts): boolean =>
  (enumOf(tableProperties ?? [], "hoodie.table.type") ??
    enumOf(settings, TABLE_TYPE) ??
    enumOf(settings, "hoodie.table.type")) === "MERGE_ON_READ";

/** In append mode each checkpoint writes new base files. No key is looked up, and no log file is written. */
export const appends = (writer: FlinkWriterFacts): boolean =>
  operationOfJob(writer) === "insert" && (isMergeOnRead(writer) || !isOn(writer, "write.insert.cluster"));

const looksKeysUp = (writer: FlinkWriterFacts): boolean => !appends(writer) && operationOfJob(writer) !== "bulk_insert";

export const writesLogs = (writer: FlinkWriterFacts): boolean => isMergeOnRead(writer) && looksKeysUp(writer);

export const hasBucketIndex = ({ settings }: FlinkWriterFacts): boolean => enumOf(settings, INDEX_TYPE) === "BUCKET";

/** Late in 1.x, Flink's writer learned to look keys up in the metadata table. Earlier releases refuse these names. */
export const hasRecordIndex = ({ settings }: FlinkWriterFacts): boolean =>
  enumOf(settings, INDEX_TYPE)?.endsWith("RECORD_LEVEL_INDEX") === true;

/** Whatever else `index.type` may say, a job with neither of those indexes keeps the place of each key in Flink's state. */
export const hasStateIndex = (writer: FlinkWriterFacts): boolean =>
  looksKeysUp(writer) && !hasBucketIndex(writer) && !hasRecordIndex(writer);

/** Whether the state index deletes a row from its old partition when the key comes with another. */
export const followsRows = (writer: FlinkWriterFacts): boolean =>
  isOn(writer, GLOBAL_INDEX) && !isOn(writer, CHANGELOG);

/** Clustering that resizes buckets is planned by upserts, and is run by a Spark job. */
export const resizesBuckets = (writer: FlinkWriterFacts): boolean =>
  hasBucketIndex(writer) && enumOf(writer.settings, "hoodie.index.bucket.engine") === "CONSISTENT_HASHING";

/** The class to give `flink run -c` for a job that runs a service's plans and nothing else. */
export const OFFLINE_JOBS: Record<Service, string> = {
  compaction: "org.apache.hudi.sink.compact.HoodieFlinkCompactor",
  clustering: "org.apache.hudi.sink.clustering.HoodieFlinkClusteringJob",
};

/** Outside the consistent bucket index, Flink's upsert does not look for pending plans, and a plan names the files as they were. */
export const STALE_CLUSTERING_PLAN =
  "Do not run a clustering plan if the job has updated rows since it was made, because it would undo those updates.";

/** Seen in the lab: ClusteringOperator refers to a class that Flink's planner loader hides, and the job is not submitted. */
export const CLUSTERING_NEEDS_PLANNER =
  "With Hudi 0.14.0, a job that clusters starts only if Flink's `lib` folder has `flink-table-planner` in place of `flink-table-planner-loader`.";

export const howToRunPlans = (service: Service): string =>
  `Restart the job so that it runs the plans itself, or run \`${OFFLINE_JOBS[service]}\` as a job of its own. Do not do both.`;
