// Picks the failure that ended the job from all the evidence, and finds the phase in which it happened.
import { phaseOfFrames } from "../../catalog/frames.js";
import { isService } from "../../catalog/workflow.js";
import type { Phase } from "../../core/phase.js";
import type { PhasedStage } from "../../derive/run/model.js";
import type { Evidence } from "../../evidence/evidence.js";
import { findFailedInstant, findFailedOperation } from "../../readers/text/log/activity.js";
import type { Frame, LoggedTrace, ProcessLog, Trace } from "../../readers/text/model.js";
import type { Facts, Failure, LocatedTrace } from "../../rules/failures/facts.js";
import { findFailureMessage, locateMessage } from "../../rules/failures/messages.js";
import { allFrames, exceptionHeader, isInQuery, qualifiedMethod } from "../../rules/failures/origin.js";
import { failureOfRun, type RunFailure } from "./run-failure.js";

/** The kinds of log that can show how the job ended, the most reliable first. */
const LOGS_THAT_SHOW_THE_END: ProcessLog["kind"][] = ["driver-log", "trace"];
/** Spark's messages that an executor was lost. They do not say why it was. */
const EXECUTOR_LOST = /FetchFailed|ExecutorLostFailure|executor failures|failed the maximum allowable number of times/;
const KILLS_AN_EXECUTOR = /OutOfMemoryError|OutOfDirectMemoryError|No space left on device/;
const MEMORY_EXIT =
  /(?:[Ee]xit (?:code|status):? (?:is )?|exited with code )(?:52|137)\b|exceeding (?:physical )?memory limits|OOMKilled/;
/** In these phases the driver waits in an action that also runs all the lazy work before it, so its frames prove nothing. */
const LAZY_PHASES: (Phase | null)[] = ["dedupe", "workload-profile", "partition", "write", "commit"];

export function findFailure(evidence: Evidence, run: Facts["run"]): Failure | null {
  const failed = evidence.logs.filter(({ failure }) => failure);
  // Tasks fail in many ways while their driver exits, and the event log does not show that it was exiting.
  const wasStopped = evidence.logs.some(({ ending, failure }) => ending?.interruptedLine && !failure);
  const inRun = run && !wasStopped ? failureOfRun(run) : null;
  const witness = LOGS_THAT_SHOW_THE_END.flatMap((kind) => failed.findLast((log) => log.kind === kind) ?? [])[0];
  // A failure in an executor's log may have been retried with success, so it counts only when nothing shows how the job
  // ended.
  const ending = run?.run.application.end || evidence.logs.some(({ kind }) => kind === "driver-log");
  const log = witness ?? (inRun || ending ? undefined : failed.at(-1));
  const sighting = log?.failure ? locateTraceInLog(log, log.failure) : (inRun ?? findFailureMessage(evidence));
  if (!sighting) return null;

  const { trace, around, at } = sighting;
  const staged = inRun && (sighting === inRun || isStageFailure(trace, inRun)) ? inRun : null;
  const behind = EXECUTOR_LOST.test(chainHeaders(trace)) ? faultBehind(trace, evidence, staged) : null;
  const stage = behind?.stage ?? staged?.stage ?? null;
  const phase = findFailedPhase(behind?.trace ?? trace, stage);
  return {
    trace,
    around,
    at,
    behind,
    stage,
    phase,
    operation: log?.operation ?? findFailedOperation(trace),
    instant: log?.instant ?? findFailedInstant(trace),
  };
}

export function locateTraceInLog(log: ProcessLog, trace: LoggedTrace): LocatedTrace {
  const around = log.kind === "trace" || allFrames(trace).length === 0 ? log.excerpt : trace.passage;
  return { trace, around, at: { kind: "line", source: log.source, line: trace.cause.line } };
}

const chainHeaders = ({ chain }: Trace): string => chain.map(exceptionHeader).join("\n");

/** From Spark 3.4, an error with an error class is thrown on the driver as it is, with no "Job aborted" around it. */
function isStageFailure(trace: Trace, { taskFailures }: RunFailure): boolean {
  if (chainHeaders(trace).includes("Job aborted due to stage failure")) return true;
  return framesOfTask(trace) !== null && taskFailures.some((task) => task.trace.cause.class === trace.cause.class);
}

/** The frames that ran in the failed task, without the driver's. `null` if the failure is not a task's. */
function framesOfTask(trace: Trace): Frame[] | null {
  const aborted = trace.chain.findLastIndex(({ message }) => message.startsWith("Job aborted due to stage failure"));
  if (aborted >= 0) return allFrames({ ...trace, chain: trace.chain.slice(aborted + 1), outerFrames: [] });
  // Spark appends the driver's frames to those of an error that it does not wrap.
  const frames = allFrames(trace);
  const taskStart = frames.findIndex((frame) => frame.class.endsWith("Executor$TaskRunner"));
  const hasDriver =
    taskStart >= 0 && frames.slice(taskStart).some((frame) => qualifiedMethod(frame).endsWith("DAGScheduler.runJob"));
  return hasDriver ? frames.slice(0, taskStart) : null;
}

/** Finds why an executor was lost. It prefers an exception with a Hudi frame, then any exception, then an exit code. */
function faultBehind(
  echo: Trace,
  { logs }: Evidence,
  run: RunFailure | null,
): (LocatedTrace & { stage?: PhasedStage }) | null {
  const inTasks = run?.taskFailures ?? [];
  const logged = logs.flatMap((log) => log.traces.map((trace) => locateTraceInLog(log, trace))).reverse();
  const thrown = [...inTasks, ...logged].filter(({ trace }) => KILLS_AN_EXECUTOR.test(exceptionHeader(trace.cause)));
  const exits = logs
    .flatMap((log) => log.exits.map(({ text, line }) => ({ ...locateMessage(log, text, line), around: "" })))
    .reverse();
  const killed = MEMORY_EXIT.test(chainHeaders(echo)) ? [] : [...inTasks, ...exits];
  return (
    thrown.find(({ trace }) => trace.firstHudiFrame) ??
    thrown[0] ??
    killed.find(({ trace }) => MEMORY_EXIT.test(trace.cause.message)) ??
    null
  );
}

const phaseOfCalls = (frames: Frame[]): Phase | null => phaseOfFrames(frames.map(qualifiedMethod));

function findFailedPhase(trace: Trace, stage: PhasedStage | null): Phase | null {
  const whole = phaseOfCalls(allFrames(trace));
  const taskFrames = framesOfTask(trace);
  const inTask = taskFrames ?? allFrames({ ...trace, outerFrames: [] });
  const ofTask = phaseOfCalls(inTask);
  if (stage && stage.call.phase !== "unknown") return phaseWithin(stage, ofTask, inTask);
  if (!taskFrames || (whole && (isService(whole) || whole === "metadata-write"))) return whole;
  const isBeforeWrite = whole === "index-lookup" || LAZY_PHASES.includes(whole);
  if (!ofTask && isBeforeWrite && isInQuery(trace)) return "source-read";
  return ofTask ?? (LAZY_PHASES.includes(whole) ? null : whole);
}

/** A stage does several things, and the failed task's frames show which of them it was at. */
function phaseWithin({ call }: PhasedStage, ofTask: Phase | null, frames: Frame[]): Phase {
  if (isService(call.phase)) return call.phase;
  if (ofTask && (isService(ofTask) || call.fused.includes(ofTask))) return ofTask;
  const inQuery = ofTask === null && frames.some((frame) => frame.class.startsWith("org.apache.spark.sql."));
  return inQuery && call.fused.includes("source-read") ? "source-read" : call.phase;
}
