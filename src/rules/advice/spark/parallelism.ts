// Which settings move a stage's number of tasks. It depends on the step: no one setting moves them all.

import { enumOf } from "../../../catalog/config.js";
import { stepInfo } from "../../../catalog/workflow.js";
import { maxBy } from "../../../core/collections.js";
import type { Change } from "../../../core/finding.js";
import { count, number } from "../../../core/format.js";
import type { Phase } from "../../../core/phase.js";
import { hasGlobalIndex } from "../../../derive/ledger/run-writes.js";
import type { Operation, PhasedStage } from "../../../derive/run/model.js";
import { taskCountExplainer } from "../../../derive/run/task-counts.js";
import { type AdviceFacts, operationOf, type Tuning, tuningFor } from "../facts.js";
import type { Wording } from "../hits.js";
import { INDEX_TYPE } from "../writes/indexes.js";

/** Spark's tuning guide advises two to three tasks for each core. */
export const TASKS_PER_SLOT = 2;
export const SORT_MODE = "hoodie.bulkinsert.sort.mode";

const SHUFFLED_BY_HUDI: Phase[] = ["dedupe", "index-lookup", "workload-profile", "partition"];
const SHUFFLE_KEYS: Record<string, string> = {
  upsert: "hoodie.upsert.shuffle.parallelism",
  insert: "hoodie.insert.shuffle.parallelism",
  delete: "hoodie.delete.shuffle.parallelism",
  bulk_insert: "hoodie.bulkinsert.shuffle.parallelism",
};

/** The settings that equal the stage's number of tasks, or else the one that would decide it. */
export function parallelismChanges(facts: AdviceFacts, phased: PhasedStage, tasks: number): Change[] {
  const { stage, call } = phased;
  const operation = operationOf(facts, phased);
  const { settings, change } = tuningFor(facts, operation);
  const sorts = (enumOf(settings, SORT_MODE) ?? "NONE") !== "NONE";
  const shuffled =
    operation?.type === "bulk_insert" ? sorts && call.phase === "write" : SHUFFLED_BY_HUDI.includes(call.phase);
  const usual = shuffled ? [SHUFFLE_KEYS[operation?.type ?? ""] ?? []].flat() : [];
  // The simple index joins with as many tasks as its wider side has, and from 1.0 one side has a task for each file.
  if (shuffled && operation?.index === "simple" && tasks < stage.numTasks) {
    usual.push(`hoodie.${hasGlobalIndex(settings) ? "global." : ""}simple.index.parallelism`);
  }
  const candidates = new Set([...(stepInfo(call.step)?.settings ?? []), ...usual]);
  const equal = [...candidates]
    .map((key) => change(key, tasks))
    .filter(({ current }) => current === String(stage.numTasks));
  return equal.length > 0 || stage.parentIds.length === 0 ? equal : usual.map((key) => change(key, tasks));
}

type Remedy = Omit<Wording, "title">;

/** A scan's tasks are set by the table's files, and nothing that the query does afterwards can change them. */
function spreadingScan({ change }: Tuning): Remedy {
  const compact = "Compact the table if it has log files.";
  return {
    detail: "A scan gets its tasks from the table's files. One task merges a whole file slice that has log files.",
    action: `${compact} Have Spark split large base files further.`,
    changes: [change("spark.sql.files.maxPartitionBytes", "lower")],
    actionIfSet: compact,
  };
}

/** `coalesce` adds no shuffle, so it also narrows every step before it in the stage, and undoes an earlier `repartition`. */
function spreadingCoalesced({ stage: { rdds, numTasks } }: PhasedStage): Remedy | null {
  const widest = maxBy(rdds, ({ partitions }) => partitions)?.partitions ?? 0;
  const isCoalesced = rdds.some(({ scope, partitions }) => scope === "Coalesce" && partitions === numTasks);
  if (!isCoalesced || widest <= numTasks) return null;
  return {
    detail: `A \`coalesce(${numTasks})\` merges ${number(widest)} partitions without a shuffle, so all the work before it also runs in ${count(numTasks, "task")}.`,
    action: `Remove the \`coalesce(${numTasks})\`, or replace it with \`repartition(${numTasks})\`.`,
    risk: "A repartition adds a shuffle. Without either, a bulk insert or a plain Spark write makes more files.",
  };
}

/** How to spread a stage's work over more of the cluster. */
export function spreading(facts: AdviceFacts, phased: PhasedStage): Remedy {
  const operation = operationOf(facts, phased);
  const slots = facts.slots.during(phased);
  if (phased.call.phase === "write" && operation && operation.type !== "bulk_insert") {
    return spreadingWrite(phased, operation, tuningFor(facts, operation), slots);
  }
  const coalesced = spreadingCoalesced(phased);
  if (phased.call.phase === "query" && phased.stage.parentIds.length === 0)
    return coalesced ?? spreadingScan(tuningFor(facts, operation));
  const changes = parallelismChanges(facts, phased, Math.max(slots, phased.stage.numTasks) * TASKS_PER_SLOT);
  if (changes.length > 0) {
    const risk = phased.call.phase === "write" ? "More and smaller files." : "None for the table.";
    return { action: "Raise the parallelism.", changes, risk };
  }
  if (phased.call.phase === "compaction" || phased.call.phase === "clustering") {
    return {
      detail: "One task rewrites one file group, so the largest sets the time.",
      action: "Run the service more often, or beside the writer, and keep file groups of a like size.",
      risk: "More frequent runs rewrite more bytes in all.",
    };
  }
  if (coalesced) return coalesced;
  const detail = taskCountExplainer(facts.timeline)(phased);
  return {
    ...(detail && { detail }),
    action: `Split the input more evenly: \`repartition(${slots * TASKS_PER_SLOT})\` ahead of the costly step, or more source partitions.`,
    risk: "A repartition adds a shuffle.",
  };
}

function spreadingWrite({ stage }: PhasedStage, operation: Operation, tuning: Tuning, slots: number): Remedy {
  const { written, type } = operation;
  const slowest = written?.slowestTask?.stageId === stage.id ? written.slowestTask : null;
  const place = slowest?.partition ? ` The slowest wrote to partition \`${slowest.partition}\`.` : "";
  const detail = `One task writes one file group, whatever the shuffle parallelism.${place}`;
  if (enumOf(tuning.settings, INDEX_TYPE) === "BUCKET") {
    return { detail, action: "The number of buckets limits this stage. To change it takes a rewrite of the table." };
  }
  const records = stage.quantiles?.shuffleReadRecords.max ?? 0;
  const mostlyNew = written ? written.inserted > written.updated + written.deleted : type.startsWith("insert");
  if (!mostlyNew || records === 0) {
    return {
      detail,
      action:
        "Have new files be smaller, so that changed records spread over more file groups. Files that are stored keep their size.",
      changes: [tuning.change("hoodie.parquet.max.file.size", "lower")],
      risk: "More and smaller files.",
    };
  }
  return {
    detail,
    action: "Put fewer new records in each file.",
    changes: [
      tuning.change("hoodie.copyonwrite.insert.auto.split", false),
      tuning.change("hoodie.copyonwrite.insert.split.size", Math.ceil(records / Math.max(slots, 2))),
    ],
    risk: "More and smaller files, which later writes fill up.",
  };
}
