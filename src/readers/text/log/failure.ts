// Tells the failure that ended a job from those that it survived.
import type { LoggedTrace } from "../model.js";
import { joinTraces, withDeeperCauses } from "../trace/chain.js";
import {
  endsTheExecutor,
  endsTheJob,
  hasFrames,
  isContentFree,
  isError,
  isHarmless,
  mostTelling,
  tableThatFailed,
} from "../trace/weigh.js";
import type { Milestones } from "./activity.js";
import { firstRecordError, isRecordError } from "./record-errors.js";

/** Spark and Flink log these at levels INFO and WARN. */
const ABORTS_WORK = /Job aborted due to stage failure|switched from \w+ to FAILED/;

/** The failure that a pasted text shows. Unlike a log, a paste gives no sign of what the job survived. */
export function failureOfPaste(traces: LoggedTrace[]): LoggedTrace | null {
  const failure = mostTelling(traces);
  return failure ? withRealCause(failure, traces, 0) : null;
}

/** The failure that ended a driver. `lastRecord` is the line on which the log's last message starts. */
export function failureOfDriver(traces: LoggedTrace[], milestones: Milestones, lastRecord: number): LoggedTrace | null {
  const failure = mostTelling(traces.filter((trace) => endedTheJob(trace, milestones, lastRecord)));
  // After one table fails, a multi-table run may commit to others.
  const since = failure && tableThatFailed(failure) && failure.line < milestones.committed ? 0 : milestones.committed;
  return failure ? withRealCause(failure, traces, since) : null;
}

/**
 * Drops the traces after the JVM began to exit under a running job, since every thread then fails in its own way. A
 * Python traceback is kept, because a driver's stdout is often saved after its stderr.
 */
export function withoutEffectsOfStop(traces: LoggedTrace[], interruptedLine: number): LoggedTrace[] {
  const mayBeCause = (trace: LoggedTrace): boolean => trace.context.startsWith("Traceback") && !isContentFree(trace);
  return interruptedLine ? traces.filter((trace) => trace.line < interruptedLine || mayBeCause(trace)) : traces;
}

export function failureOfExecutor(
  traces: LoggedTrace[],
  milestones: Milestones,
  lastRecord: number,
): LoggedTrace | null {
  const uncaught = traces.filter(endsTheExecutor);
  // Running out of memory brings other threads down with other errors.
  const outOfMemory = uncaught.findLast(({ cause }) => cause.class.endsWith("OutOfMemoryError"));
  return outOfMemory ?? uncaught[0] ?? failureOfDriver(traces, milestones, lastRecord);
}

function endedTheJob(trace: LoggedTrace, milestones: Milestones, lastRecord: number): boolean {
  const { progressed, committed, succeeded, stopping, started } = milestones;
  if (endsTheJob(trace)) {
    // A Python job can catch an exception, print its traceback and carry on. But a traceback that stands before
    // Spark's start is from stdout, saved above stderr, and its place says nothing of what came after it.
    const carriedOn = trace.context.startsWith("Traceback") && trace.line < committed && trace.line > started;
    return trace.line > succeeded && !carriedOn;
  }
  if (tableThatFailed(trace)) return true;
  if (succeeded > 0 || isHarmless(trace) || trace.line < Math.max(progressed, committed)) return false;
  if (ABORTS_WORK.test(`${trace.context} ${trace.chain[0]?.message}`)) return true;
  const stopped = stopping > progressed;
  if (stopped && trace.line > stopping) return isError(trace) && trace.firstHudiFrame !== null;
  // If someone cut the log off right after a warning, that warning is what they are asking about.
  return isError(trace) || (!stopped && trace.line >= lastRecord);
}

/** Some exceptions say only that something failed. This appends the real cause, from the traces after line `since`. */
function withRealCause(printed: LoggedTrace, traces: LoggedTrace[], since: number): LoggedTrace {
  const causes = traces.filter((trace) => trace.line > since && canExplain(trace));
  const atItsRoot = (trace: LoggedTrace): LoggedTrace => (isRecordError(trace) && firstRecordError(causes)) || trace;
  const failure = withDeeperCauses(atItsRoot(printed), traces);
  if (!isContentFree(failure)) return failure;
  const cause = mostTelling(causes.filter(({ line }) => line <= failure.line)) ?? mostTelling(causes);
  return cause ? joinTraces(failure, atItsRoot(cause)) : failure;
}

function canExplain(trace: LoggedTrace): boolean {
  if (isContentFree(trace) || isHarmless(trace)) return false;
  return endsTheJob(trace) || isRecordError(trace) || (isError(trace) && hasFrames(trace));
}
