// Reads the call stacks, job descriptions and plans of a run. A long run repeats a few of each, so each is read once.

import { framesReader, type StackReading } from "../../catalog/frames.js";
import { memoize } from "../../core/collections.js";
import type { Job, SparkRun, SqlExecution, Stage } from "../../readers/spark/model.js";
import { type Label, parseDescription, resolveTables } from "./descriptions.js";
import { IN_WRITER, JobIndex, REPEATS_DESCRIPTION } from "./job-index.js";
import { rowsInOrder } from "./lookups.js";
import { isRowWriter, readsHudi } from "./plans.js";

export interface CallStack extends StackReading {
  /** Whether it has a frame of a Hudi write or service. */
  inWriter: boolean;
  viaSqlWriter: boolean;
  /** Whether the 20 lines that Spark keeps reach the caller of Hudi's client, so that no frame that matters is missing. */
  complete: boolean;
  /** Whether the job comes from a call to `isEmpty`. */
  testsForEmpty: boolean;
}

export type PlanKind = "rowWriter" | "readsHudi" | null;

export interface Clues {
  /** These three are by the stage's row. */
  stacks: CallStack[];
  labels: (Label | null)[];
  /** 1 if its description was set for it, and is not left over from an earlier job. */
  freshLabels: Uint8Array;
  /** The rows in the order in which each stage's first task started. A stage with no task counts from its completion. */
  launchOrder: Int32Array;
  /** The executions whose plan does not show that they write: micro-batches, and commands of catalogs. */
  impliedWrites: Set<number>;
  /** The ids of the stages that have more than one attempt. */
  retried: Set<number>;
  job(stage: Stage): Job | undefined;
  /** Whether it is the last stage of its job. */
  givesResult(stage: Stage): boolean;
  execution(stage: Stage): SqlExecution | undefined;
  stack(details: string): CallStack;
  plan(execution: SqlExecution | undefined, inWriter: boolean): PlanKind;
  /** Whether the stack of any of the job's stages is in a writer. */
  isWriterJob(id: number | null): boolean;
}

/** Hudi's background threads set these pools, and inherit the id of whichever execution started them. */
export const isAsyncService = ({ pool }: Stage): boolean => pool === "hoodiecompact" || pool === "hoodiecluster";

const SQL_WRITER = /^HoodieSparkSqlWriter/;
const CALLER = /^(?:HoodieSparkSqlWriter|StreamSync|DeltaSync)|^\w+Procedure\./;

export function gatherClues(run: SparkRun): Clues {
  const jobs = new JobIndex(run.jobs);
  const executions = new Map<number | null, SqlExecution>(run.sqlExecutions.map((each) => [each.id, each]));
  const writerPlan = memoize(({ plan }: SqlExecution): PlanKind => (isRowWriter(plan) ? "rowWriter" : null));
  const readerPlan = memoize(({ plan }: SqlExecution): PlanKind => (readsHudi(plan) ? "readsHudi" : null));
  const clues: Clues = {
    stacks: new Array(run.stages.length),
    labels: new Array(run.stages.length),
    freshLabels: new Uint8Array(run.stages.length),
    launchOrder: new Int32Array(),
    impliedWrites: new Set(),
    retried: new Set(),
    job: ({ jobId }) => jobs.get(jobId),
    givesResult: ({ id, jobId }) => jobs.resultStageOf(jobId) === id,
    execution: ({ sqlExecutionId }) => executions.get(sqlExecutionId),
    stack: stackReader(),
    plan: (execution, inWriter) => (execution ? (inWriter ? writerPlan : readerPlan)(execution) : null),
    isWriterJob: (id) => jobs.has(id, IN_WRITER),
  };
  readStages(run, jobs, clues);
  return clues;
}

/** Fills in all that the clues say of single stages, in one pass over them. */
function readStages(run: SparkRun, jobs: JobIndex, clues: Clues): void {
  const sinks = new Set(run.streamingQueries.filter(({ sink }) => sink?.includes("Hoodie")).map(({ id }) => id));
  const launches = new Float64Array(run.stages.length);
  const labels: Label[] = [];
  const labelIn = memoize((description: string | null) => {
    const label = description ? parseDescription(description) : null;
    if (label) labels.push(label);
    return label;
  });

  function read(stage: Stage, row: number): void {
    const { jobId, sqlExecutionId, streamingQueryId, description } = stage;
    const execution = clues.execution(stage);
    const stack = clues.stack(stage.details);
    const label = labelIn(description);
    // An execution takes the description that its thread had when it began.
    const freshLabel = !jobs.has(jobId, REPEATS_DESCRIPTION) && description !== execution?.description;
    clues.stacks[row] = stack;
    clues.labels[row] = label;
    clues.freshLabels[row] = freshLabel ? 1 : 0;
    launches[row] = stage.launched ?? stage.completed ?? Number.MAX_SAFE_INTEGER;
    if (stage.attempt !== 0) clues.retried.add(stage.id);
    if (stack.inWriter) jobs.mark(jobId, IN_WRITER);
    if (sqlExecutionId === null || clues.impliedWrites.has(sqlExecutionId) || isAsyncService(stage)) return;
    if (streamingQueryId !== null && sinks.has(streamingQueryId))
      clues.impliedWrites.add(execution?.rootId ?? sqlExecutionId);
    else if (impliesWrite(stack, freshLabel ? label : null)) clues.impliedWrites.add(sqlExecutionId);
  }

  for (let row = 0; row < run.stages.length; row++) read(run.stages.at(row) as Stage, row);
  resolveTables(labels);
  clues.launchOrder = rowsInOrder(launches);
}

const impliesWrite = (stack: CallStack, freshLabel: Label | null): boolean =>
  stack.viaSqlWriter || (stack.frames.length === 0 && freshLabel !== null && freshLabel.step.phase !== "listing");

function stackReader(): (details: string) => CallStack {
  const readFrames = framesReader();
  return memoize((details: string) => {
    const reading = readFrames(details.split("\n"));
    return {
      inWriter: Boolean(reading.work ?? reading.service ?? reading.metadata),
      viaSqlWriter: reading.frames.some((frame) => SQL_WRITER.test(frame)),
      testsForEmpty: /^\S*\.isEmpty\(/.test(details),
      complete: reading.frames.some((frame) => CALLER.test(frame)),
      ...reading,
    };
  });
}
