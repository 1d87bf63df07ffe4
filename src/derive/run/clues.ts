// Reads the call stacks, job descriptions and plans of a run. A long run repeats a few of each, so each is read once.

import { framesReader, type StackReading } from "../../catalog/frames.js";
import { memoize } from "../../core/collections.js";
import { IdMap } from "../../core/id-map.js";
import type { Job, SparkRun, SqlExecution, Stage } from "../../readers/spark/model.js";
import { type Label, parseDescription, resolveTables } from "./descriptions.js";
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

/** What the log says about one stage, looked up once. */
export interface StageClues {
  stage: Stage;
  job: Job | undefined;
  execution: SqlExecution | undefined;
  stack: CallStack;
  label: Label | null;
  /** Whether its description was set for it, and is not left over from an earlier job. */
  freshLabel: boolean;
}

export interface Clues {
  /** In the order of `SparkRun.stages`. */
  stages: StageClues[];
  stack(details: string): CallStack;
  plan(execution: SqlExecution | undefined, inWriter: boolean): PlanKind;
  /** Whether the stack of any of the job's stages is in a writer. */
  isWriterJob(id: number | null): boolean;
}

const SQL_WRITER = /^HoodieSparkSqlWriter/;
const CALLER = /^(?:HoodieSparkSqlWriter|StreamSync|DeltaSync)|^\w+Procedure\./;

export function gatherClues(run: SparkRun): Clues {
  const { jobs, repeatsDescription } = indexJobs(run.jobs);
  const writerJobs = new IdMap<true>();
  const executions = new Map<number | null, SqlExecution>(run.sqlExecutions.map((each) => [each.id, each]));
  const stackOf = stackReader();
  const labels: Label[] = [];
  const labelIn = memoize((description: string | null) => {
    const label = description ? parseDescription(description) : null;
    if (label) labels.push(label);
    return label;
  });
  const writerPlan = memoize(({ plan }: SqlExecution): PlanKind => (isRowWriter(plan) ? "rowWriter" : null));
  const readerPlan = memoize(({ plan }: SqlExecution): PlanKind => (readsHudi(plan) ? "readsHudi" : null));

  function cluesOn(stage: Stage): StageClues {
    const job = jobs.get(stage.jobId);
    const execution = executions.get(stage.sqlExecutionId);
    const stack = stackOf(stage.details);
    if (job && stack.inWriter) writerJobs.set(job.id, true);
    // An execution takes the description that its thread had when it began.
    const freshLabel = !repeatsDescription.get(stage.jobId) && stage.description !== execution?.description;
    return { stage, job, execution, stack, label: labelIn(stage.description), freshLabel };
  }

  const stages = run.stages.map(cluesOn);
  resolveTables(labels);
  return {
    stages,
    stack: stackOf,
    plan: (execution, inWriter) => (execution ? (inWriter ? writerPlan : readerPlan)(execution) : null),
    isWriterJob: (id) => writerJobs.get(id) ?? false,
  };
}

/** The jobs by id, and which of them have the same description as the job before them in their pool. */
function indexJobs(all: readonly Job[]): { jobs: IdMap<Job>; repeatsDescription: IdMap<boolean> } {
  const jobs = new IdMap<Job>();
  const repeatsDescription = new IdMap<boolean>();
  const latest = new Map<string | null, string | null>();
  for (const job of all) {
    jobs.set(job.id, job);
    repeatsDescription.set(job.id, latest.get(job.pool) === job.description);
    latest.set(job.pool, job.description);
  }
  return { jobs, repeatsDescription };
}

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
