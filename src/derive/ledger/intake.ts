// A write's ledger says what became of its rows. This file works out the half of it that the event log gives. Spark
// counts the rows that a stage scans and the rows that it shuffles, but not the rows that reach Hudi in between. Hudi
// already drops repeated keys within each task, before the first shuffle. So the difference between the two counts can
// be blamed on Hudi only if the job's query passes every row through.

import type { List } from "../../core/lazy-list.js";
import type { Stage } from "../../readers/spark/model.js";
import type { PhasedStage } from "../run/model.js";
import { PHYSICAL_PLAN } from "../run/plans.js";
import { type Intake, NO_INTAKE } from "./model.js";

/** The nodes of a plan that neither add nor remove a row. */
const PASSES_ROWS =
  /^(?:(?:Execute )?(?:SaveIntoDataSource|InsertIntoHoodieTable)Command|AdaptiveSparkPlan|Project|Union|Repartition\w*|Exchange|Coalesce|Sort|Window|SubqueryAlias|View|ResolvedHint|ColumnarToRow)\b/;
/** The sources for which Spark counts one input record for each row. */
const COUNTS_ROWS = /^(?:Range|LogicalRelation|Scan (?:parquet|orc|csv|json|avro|text|JDBCRelation))\b/i;
const UNCOUNTED_RELATION = /\) LogicalRelation\nArguments: (?!parquet|orc|csv|json|avro|text|JDBCRelation)/i;

/**
 * A bundle keeps too little of a plan for `passesEveryRow` to judge it. So the bundle adds this line to each plan that
 * passes every row.
 */
export const PASSES_EVERY_ROW = "Rows: all are passed on";

/** Whether the query of a write hands Hudi exactly the rows that it scans. */
export function passesEveryRow(plan: string): boolean {
  if (plan.endsWith(`\n${PASSES_EVERY_ROW}`)) return true;
  const physical = plan.slice(Math.max(0, plan.indexOf(PHYSICAL_PLAN)));
  const [tree = ""] = physical.split("\n\n", 1);
  const nodes = tree
    .split("\n")
    .slice(1)
    .map((line) => line.replace(/^[\s:+*-]+(?:\(\d+\) )?/, ""));
  return (
    nodes.some((node) => COUNTS_ROWS.test(node)) &&
    nodes.every((node) => node === "" || PASSES_ROWS.test(node) || COUNTS_ROWS.test(node)) &&
    !UNCOUNTED_RELATION.test(physical)
  );
}

/** The steps of a write that its intake is counted from. */
export const INTAKE_STEPS = new Set(["read-input", "route-records", "bulk-write", "move-between-partitions"]);

export interface IntakeEvidence {
  /** The write's own stages that belong to one of the `INTAKE_STEPS`, in the order in which they were submitted. */
  stages: List<PhasedStage>;
  operation: string;
  passesEveryRow: boolean;
  /** Whether it is set to drop rows whose key the table has. */
  dropsStoredKeys: boolean;
  /** Whether its index may add a delete for the old partition of a row, which is then counted among the rows that are written. */
  mayAddDeletes: boolean;
  /** The rows that the table says were sent to be written. */
  keptByTable: number | null;
}

export function countIntake(write: IntakeEvidence): Intake {
  const { stages, operation } = write;
  const reading = stages.findLast(({ call }) => call.step === "read-input" || call.fused.includes("source-read"));
  const routed = exactMetrics(stages.findLast(({ call }) => call.step === "route-records")?.stage);
  const sent = write.keptByTable ?? routed?.shuffleWriteRecords ?? null;
  const metrics = exactMetrics(reading?.stage);
  if (!reading || !metrics || sent === null) return { ...NO_INTAKE, kept: write.mayAddDeletes ? null : sent };

  const { fused } = reading.call;
  const { inputRecords, shuffleReadRecords, shuffleWriteRecords } = metrics;
  const kept = write.mayAddDeletes && shuffleWriteRecords > 0 ? Math.min(sent, shuffleWriteRecords) : sent;
  const seen = inputRecords + shuffleReadRecords;
  // A scan of a cached DataFrame counts its batches, which are fewer than its rows.
  const isCounted = seen >= Math.max(kept, shuffleWriteRecords);
  const read = write.passesEveryRow && isCounted ? seen : null;
  const dropReason = reasonForDropping(write, fused);
  const scanned = isCounted && shuffleReadRecords === 0 ? inputRecords : null;
  if (dropReason === null) return { scanned, read: kept, dropped: 0, droppedIsExact: true, dropReason, kept };

  // If the number of rows read is unknown, the number of keys that left each task still shows the repeats that were
  // spread over several tasks.
  const leastRead = read ?? (fused.includes("dedupe") ? shuffleWriteRecords : kept);
  const leastDropped = Math.max(0, leastRead - kept);
  const droppedIsExact = read !== null && !(write.mayAddDeletes && operation === "upsert" && sent > read);
  return {
    scanned,
    read,
    dropped: droppedIsExact ? leastDropped : leastDropped || null,
    droppedIsExact,
    dropReason,
    kept,
  };
}

/** Says why this kind of write drops rows. Returns `null` for a write that keeps every row. */
function reasonForDropping(write: IntakeEvidence, alsoDoes: readonly string[]): Intake["dropReason"] {
  if (write.operation === "delete") return "unknown-key";
  // An insert has no other reason to look keys up.
  if (write.dropsStoredKeys || (write.operation === "insert" && alsoDoes.includes("index-lookup"))) return "stored-key";
  return alsoDoes.includes("dedupe") || write.operation === "upsert" ? "repeated-key" : null;
}

/** A stage's metrics add up every attempt of its tasks, so they count rows only if each task ran once. */
function exactMetrics(stage: Readonly<Stage> | undefined): Stage["metrics"] | null {
  if (stage?.status !== "succeeded" || stage.attempt > 0) return null;
  const { metrics } = stage;
  const ranOnce = metrics.numCompleteTasks === stage.numTasks && metrics.numFailedTasks + metrics.numKilledTasks === 0;
  return ranOnce ? metrics : null;
}
