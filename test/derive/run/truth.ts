// Scores a timeline against what the lab's agent saw, and disguises a run as one of another kind of writer.

import { basename } from "node:path";
import { open } from "../../../src/io/open.js";
import { readRun } from "../../../src/readers/spark/read.js";
import { plain } from "../../support/plain.js";
import { recording } from "../../support/recordings.js";

export const runOf = async (name) => plain(await readRun(await open(recording(name).eventLog)));

/** The share of task time in a phase that the lab accepts. */
export function shareRight(timeline, truth) {
  const phases = new Map(timeline.stages.map(({ stage, call }) => [String(stage.id), call.phase]));
  const stages = Object.entries(truth.stages);
  const timeOf = (some) => some.reduce((total, [, { ms }]) => total + ms, 0);
  return timeOf(stages.filter(([id, stage]) => stage.phases.includes(phases.get(id)))) / timeOf(stages);
}

export const during = (timeline, { start, end }) =>
  timeline.operations.filter(
    (each) => each.kind === "write" && each.start + each.end > 2 * start && each.start + each.end < 2 * end,
  );

export const writesIn = (truth) =>
  truth.steps
    .filter(({ step }) => step.startsWith("write "))
    .map(({ step, table, start, end }) => ({ type: step.split(" ")[1], table: basename(table), start, end }));

/** Structured streaming, and so `foreachBatch`, gives every stage and RDD the call site of `start()`. */
export function withoutStacks(run) {
  const callSite = "start at NativeMethodAccessorImpl.java:0";
  const details = "org.apache.spark.sql.streaming.DataStreamWriter.start(DataStreamWriter.scala:251)";
  return {
    ...run,
    stages: run.stages.map((stage) => ({ ...stage, details, rdds: stage.rdds.map((rdd) => ({ ...rdd, callSite })) })),
    sqlExecutions: run.sqlExecutions.map((execution) => ({ ...execution, details })),
  };
}

/** HoodieStreamer calls the write client itself, outside any SQL execution. */
export function withoutSql(run) {
  const asStreamer = (details) =>
    details.replace(
      /org\.apache\.hudi\.HoodieSparkSqlWriter[\w$]*\.[\w$]+/g,
      "org.apache.hudi.utilities.streamer.StreamSync.syncOnce",
    );
  const outside = (each) => ({ ...each, sqlExecutionId: null });
  return {
    ...run,
    jobs: run.jobs.map(outside),
    stages: run.stages.map((stage) => ({ ...outside(stage), details: asStreamer(stage.details) })),
    sqlExecutions: [],
  };
}

/** Before Spark 3.4 an execution has neither a root nor an error. */
export const beforeSpark34 = (run) => ({
  ...run,
  sqlExecutions: run.sqlExecutions.map((execution) => ({ ...execution, rootId: null, error: null })),
});
