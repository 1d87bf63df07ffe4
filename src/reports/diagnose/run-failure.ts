// The failure that an event log records.

import { maxBy, present } from "../../core/collections.js";
import type { Pointer } from "../../core/finding.js";
import type { List } from "../../core/lazy-list.js";
import { SHUT_DOWN } from "../../derive/run/endings.js";
import type { PhasedStage } from "../../derive/run/model.js";
import { isMultiTableStreamer } from "../../derive/run/streamer.js";
import type { Job, SparkRun } from "../../readers/spark/model.js";
import { parseTrace } from "../../readers/text/trace/parse.js";
import type { Facts, LocatedTrace } from "../../rules/failures/facts.js";
import { traceOfMessage } from "../../rules/failures/messages.js";

export interface RunFailure extends LocatedTrace {
  stage: PhasedStage | null;
  /** The ways in which the tasks of the failed job failed, earliest first. */
  taskFailures: (LocatedTrace & { stage: PhasedStage })[];
}

/** What is logged for work that was stopped because of something else. */
const CANCELLED = /^.{0,60}Job \d+ cancelled/;

function isFault(text: string | null): text is string {
  if (!text) return false;
  const cause = text.slice(Math.max(0, text.lastIndexOf("\nCaused by: "))).slice(0, 300);
  return !CANCELLED.test(text.slice(0, 300)) && !SHUT_DOWN.test(text.slice(0, 300) + cause);
}

export function failureOfRun({ source, run, timeline }: NonNullable<Facts["run"]>): RunFailure | null {
  const ending = endingFailure(run);
  if (!ending) return null;
  const { text, job, line } = ending;
  const stages = [...timeline.stages.filter(({ stage }) => job?.stageIds.includes(stage.id))];
  // An aborted job fails all its running stages, and only one of them has the tasks that did it.
  const failed = stages.filter(({ stage }) => stage.status === "failed" && isFault(stage.failureReason));
  const stage = failed.findLast(({ stage }) => stage.failures.length > 0) ?? failed.at(-1) ?? null;
  const taskFailures = stages.flatMap((phased) =>
    phased.stage.failures.map(({ trace, message, reason, line }) => ({
      ...locatedTrace(trace ?? `${reason}: ${message}`, { kind: "line", source, line }),
      stage: phased,
    })),
  );
  return { ...locatedTrace(text, { kind: "line", source, line }), stage, taskFailures };
}

function locatedTrace(text: string, at: Pointer): LocatedTrace {
  // Spark stores its own exceptions by their message alone.
  const named = text.startsWith("Job aborted") ? `org.apache.spark.SparkException: ${text}` : text;
  return { trace: parseTrace(named) ?? traceOfMessage(text.split("\n", 1).join(), 1), around: "", at };
}

interface Ending {
  text: string;
  time: number;
  line: number;
  job: Job | undefined;
}

/** The last failure, unless the application took up new work after it and finished that. */
export function endingFailure(run: SparkRun): Ending | null {
  const { jobs, sqlExecutions, streamingQueries } = run;
  const failedJobs = [...jobs.filter(({ failure }) => isFault(failure))];
  const ofJobs = failedJobs.map((job) => ({ text: job.failure ?? "", time: job.end ?? 0, line: job.line, job }));
  const ofStatements = sqlExecutions.map(
    ({ id, error, end, line }) =>
      isFault(error) && {
        text: error,
        time: end ?? 0,
        line,
        job: failedJobs.findLast((job) => job.sqlExecutionId === id),
      },
  );
  // If a statement and its job failed at the same time, the statement's failure is preferred, because it includes the
  // exceptions that the driver wrapped around it.
  const last = maxBy([...ofStatements.filter(present).reverse(), ...ofJobs], ({ time }) => time);
  const streamError = streamingQueries.findLast(({ error }) => isFault(error))?.error;
  if (!last) return streamError ? { text: streamError, time: 0, line: jobs.at(-1)?.line ?? 1, job: undefined } : null;
  // What a multi-table HoodieStreamer does after a failure is for the next table.
  return !streamError && !isMultiTableStreamer(run) && recoveredFrom(jobs, last) ? null : last;
}

/** Another thread may still finish what it had begun; only the same kind of work, done anew, is a recovery. */
function recoveredFrom(jobs: List<Job>, { time, job }: Ending): boolean {
  const later = jobs.filter(({ start, status }) => status === "succeeded" && (start ?? 0) > time);
  return later.some(({ description }) =>
    job ? description === job.description : /Committing/.test(description ?? ""),
  );
}
