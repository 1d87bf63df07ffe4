// Rules for a job in which no failure was found. Each gives a reason why the job still cannot be called a success.

import type { Pointer } from "../../core/finding.js";
import { shellWord } from "../../core/format.js";
import { gist } from "../../core/gist.js";
import type { LoggedTrace, ProcessLog } from "../../readers/text/model.js";
import { isHudiFrame } from "../../readers/text/trace/frame.js";
import { endsTheJob, hasFrames, isError, isHarmless, isPrinted, mostTelling } from "../../readers/text/trace/weigh.js";
import { hudiWarning } from "../failures/code/warnings.js";
import type { Facts } from "../failures/facts.js";
import { matchTrace } from "../failures/match.js";
import { allFrames, exceptionHeader, isLoggedByTheJob, qualifiedMethod } from "../failures/origin.js";
import { AFTER_FAILURE, type DiagnosisFinding, type DiagnosisRule, defineRule } from "../failures/pattern-code.js";
import { noJobRan, stoppedFromOutside, streamerEnded, writeCutOffInRun } from "./stops.js";

const LONGEST_QUOTE = 300;
/** Spark runs a failed task again, and reports a failure of its own if that does not help. */
const OF_ONE_TASK = /Exception in task|Lost task|\bExecutor\b|Error upserting bucketType/;
const OF_A_WRITE = /^org\.apache\.hudi\.|Py4JJavaError$/;
const WRITE_CALL = /\.(?:DataFrameWriter(?:V2)?\.|SparkSession\.sql$|hudi\.DefaultSource\.createRelation$)/;
/** Hudi catches these itself, and then tries again or in another way. */
const SURVIVED_BY_HUDI = /\.(?:Hoodie(?:Remote|IO|Lock|Metadata)|TableNotFound)Exception$/;
/** The lines in which a driver reports its own exit, and not an executor's. */
const OWN_EXIT = /SparkContext is stopping|Final app status|(?:ApplicationMaster|SignalUtils)\S{0,80} RECEIVED SIGNAL/;

/** A bundle may have no `ending` stored. It still has the log's last lines. */
function hasStopped({ ending, excerpt }: ProcessLog): boolean {
  return ending?.stopped ?? /SparkContext is stopping|stopped SparkContext|ShutdownHookManager/.test(excerpt);
}

/** A job logs its shutdown at level INFO, so a log at a higher level cannot show that it broke off. */
function breaksOff(log: ProcessLog): boolean {
  const logsItsEnd = log.engine === "spark" || log.engine === "flink";
  return log.kind === "driver-log" && logsItsEnd && log.excerpt.includes("INFO") && !hasStopped(log);
}

/** Whether the evidence stops before the job does. */
export function isUnfinished({ run, evidence }: Facts): boolean {
  return run ? run.run.application.end === null : evidence.logs.some(breaksOff);
}

const at = ({ source }: ProcessLog, line: number): Pointer => ({ kind: "line", source, line });
function timelineCommand({ tablePaths }: ProcessLog): string {
  const path = tablePaths.at(-1);
  return `\`hudi-rca table timeline ${path ? shellWord(path) : "<table>"}\``;
}

/** A rule that looks at each log alone. */
function logRule(id: string, about: string, check: (log: ProcessLog) => DiagnosisFinding | null): DiagnosisRule {
  return defineRule({
    id,
    about,
    needs: ["logs"],
    check: ({ logs, failure }) => (failure ? AFTER_FAILURE : logs.flatMap((log) => check(log) ?? [])),
  });
}

function isAccountedFor(trace: LoggedTrace, { ending }: ProcessLog): boolean {
  if (isHarmless(trace) || (OF_ONE_TASK.test(trace.context) && !isPrinted(trace))) return true;
  // Such an exception is no failure only if a later attempt succeeded, or if Python code caught it.
  if (endsTheJob(trace)) return !trace.context.startsWith("Traceback");
  const isOfAWrite =
    trace.chain.some((thrown) => OF_A_WRITE.test(thrown.class) || thrown.message.startsWith("Job aborted")) ||
    (trace.firstHudiFrame !== null && isError(trace));
  if (isLoggedByTheJob(trace)) return false;
  if (!isOfAWrite) return !isPrinted(trace);
  if (isError(trace)) return false;
  if (isHandledByHudi(trace)) return true;
  // A later commit may be that of another batch or table, so it does not make up for a write that the job saw fail.
  return !failedACallOfTheJob(trace) && trace.line < (ending?.lastCommitLine ?? Infinity);
}

/** Without frames, as from `println(e)`, only the exception's class can tell. */
function failedACallOfTheJob(trace: LoggedTrace): boolean {
  if (hasFrames(trace)) return allFrames(trace).some((frame) => WRITE_CALL.test(qualifiedMethod(frame)));
  return trace.chain.some((thrown) => OF_A_WRITE.test(thrown.class) && !SURVIVED_BY_HUDI.test(thrown.class));
}

/** The warning comes from one of Hudi's own classes on the stack, so the job's code never saw the exception. */
function isHandledByHudi({ chain, context }: LoggedTrace): boolean {
  const classes = chain.flatMap(({ frames }) => frames.filter(isHudiFrame).map((frame) => frame.class));
  return classes.some((name) => context.includes(name.replace(/^.*\.|\$.*/g, "")));
}

const exceptionCaught = logRule("exception-caught", "an exception that the job caught before it went on", (log) => {
  const trace = log.kind !== "executor-log" && mostTelling(log.traces.filter((one) => !isAccountedFor(one, log)));
  if (!trace) return null;
  const place = at(log, trace.cause.line);
  const [known] = matchTrace({ trace, at: place, around: "" }, { phase: null, inHudi: false }).best;
  const thrown = gist(exceptionHeader(trace.cause), LONGEST_QUOTE);
  const explain = known ? ` \`hudi-rca explain ${known.id}\` tells why this exception is thrown.` : "";
  return {
    severity: "warning",
    title: `The job went on after an exception, so some of its work may be missing: \`${thrown}\``,
    evidence: [place],
    action: `Check with ${timelineCommand(log)} that every write was committed.${explain}`,
  };
});

/** Spark and its libraries log these about tasks, executors and connections, and fail the job themselves if it matters. */
const OF_THE_ENGINE =
  /\b(?:(?:CoarseGrained|YarnCoarseGrained)?Executor(?:Backend)?|(?:DAG|Task|Yarn|YarnCluster)Scheduler\w*|TaskSetManager|ExecutorPods\w+|Transport(?:Client|\w+Handler)|(?:Retrying|OneForOne|Shuffle)Block\w+|BlockManager\w*|ContextCleaner|Inbox|AsyncEventQueue|LiveListenerBus|ShutdownHookManager|StatusLogger)\b/;
/** The first name after a line's level and thread. */
const LOGGER = /\b(?:ERROR|FATAL|CRITICAL|SEVERE)\]?:? ?(?:\[[^\]]{0,100}\] ?)?([\w.$]+)/;

/** A job that catches an exception may log only its own words, or only the exception's message. */
const errorWithoutTrace = defineRule({
  id: "error-without-trace",
  about: "an error that the job logged or printed without an exception, before it went on",
  needs: ["logs"],
  covers: ["error-logged"],
  check({ logs, failure }) {
    if (failure) return AFTER_FAILURE;
    return logs.flatMap((log) => {
      // Flink restarts a job that has an error, and its log says how each job ended.
      if (log.kind !== "driver-log" || log.engine === "flink") return [];
      const hasTrace = (text: string): boolean => {
        const logger = LOGGER.exec(text)?.[1];
        return logger !== undefined && log.traces.some(({ context }) => LOGGER.exec(context)?.[1] === logger);
      };
      const error = log.errors.findLast(
        ({ text }) => !OF_THE_ENGINE.test(text) && !OWN_EXIT.test(text) && !hasTrace(text),
      );
      if (!error) return [];
      return {
        severity: "warning",
        title: `The job went on after an error, so some of its work may be missing: \`${gist(error.text, LONGEST_QUOTE)}\``,
        evidence: [at(log, error.line)],
        action: `Check with ${timelineCommand(log)} that every write was committed. If your code wrote this line, have it log the whole exception.`,
      };
    });
  },
});

export const exceptionUnread = logRule(
  "exception-unread",
  "text that looks like a trace and could not be read",
  (log) => {
    if (!log.ending?.unreadTraceLine) return null;
    return {
      severity: "warning",
      title: "The text holds an exception that could not be read, so the job may have failed.",
      evidence: [at(log, log.ending.unreadTraceLine)],
      action: "Give the log as plain text, with the whole trace from its first line.",
    };
  },
);

/** A driver that is killed with SIGTERM, or that exits with an error code, still logs an orderly shutdown. */
const driverEndedBadly = logRule(
  "driver-ended-badly",
  "a driver that was killed, or exited with an error code",
  (log) => {
    const exit =
      log.kind === "driver-log" && log.exits.findLast(({ text, isOfTheJob }) => isOfTheJob || OWN_EXIT.test(text));
    if (!exit || exit.line < (log.ending?.succeededLine ?? 0)) return null;
    return {
      severity: "warning",
      title: `${OWN_EXIT.test(exit.text) ? "The driver was killed or exited with an error, and logged" : "The log ends with a report of failure, and holds"} no exception: \`${gist(exit.text, LONGEST_QUOTE)}\``,
      evidence: [at(log, exit.line)],
      action: "Give the driver's stdout too, or the diagnostics that the cluster manager shows for the application.",
    };
  },
);

const stoppedMidWrite = logRule("stopped-mid-write", "a job that stopped in the middle of a write", (log) => {
  const { kind, engine, ending, instant } = log;
  // Flink keeps an instant open at all times, also when it is stopped in order.
  if (kind !== "driver-log" || engine === "flink" || !ending?.stopped || !ending.uncommittedLine) return null;
  return {
    severity: "warning",
    title: `The job stopped, and its log shows no commit of its last write${instant ? `, ${instant}` : ""}.`,
    evidence: [at(log, ending.uncommittedLine)],
    action: `${timelineCommand(log)} shows whether it is still pending. An exception may be in the driver's stdout.`,
  };
});

const sparkJobFailed = logRule("spark-job-failed", "a Spark job that failed, in a log without its exception", (log) => {
  const line = log.ending?.failedJobLine;
  const hasItsException = log.traces.some((trace) => !isAccountedFor(trace, log));
  if (!line || log.ending?.interruptedLine || hasItsException) return null;
  return {
    severity: "warning",
    title: "A Spark job failed or was cancelled, and this log does not have the exception that says why.",
    evidence: [at(log, line)],
    action: "Give the driver's whole log, with its WARN and ERROR lines, and its stdout.",
  };
});

/** A job that fails on the driver logs the same orderly shutdown as one that succeeds, and even "exitCode 0". */
const logFiltered = defineRule({
  id: "log-filtered",
  about: "a driver's log that was filtered by level, and so cannot show an exception",
  needs: ["logs"],
  check({ failure, run, logs }) {
    if (failure) return AFTER_FAILURE;
    const ended = logs.filter((log) => log.kind !== "executor-log" && hasStopped(log));
    const cannotShowFailure = ({ ending }: ProcessLog) => ending?.isFiltered && !ending.succeededLine;
    if (run || !ended[0] || !ended.every(cannotShowFailure)) return [];
    return {
      severity: "info",
      title: "This log seems to be filtered by level, or to lack stderr, so the job may have succeeded or failed.",
      detail:
        "The lines of an exception have no level, and Spark logs the same shutdown after a failure as after a success.",
      evidence: [at(ended[0], 1)],
      action: "Give the driver's whole log with its stderr and stdout, or the event log.",
    };
  },
});

const endNotShown = defineRule({
  id: "end-not-shown",
  about: "logs that do not show how the job ended",
  needs: ["logs"],
  check(facts) {
    const { failure, run, logs } = facts;
    if (failure) return AFTER_FAILURE;
    if (run || isUnfinished(facts) || logs.some((log) => log.kind !== "executor-log" && hasStopped(log))) return [];
    return [
      {
        severity: "info",
        title: "This text does not show how the job ended, so it may have succeeded or failed.",
        evidence: [],
        action: "Give the event log, or the driver's whole log at level INFO.",
      },
    ];
  },
});

/** The gravest first. */
export const ENDING_RULES = [
  exceptionCaught,
  exceptionUnread,
  stoppedFromOutside,
  driverEndedBadly,
  writeCutOffInRun,
  sparkJobFailed,
  stoppedMidWrite,
  errorWithoutTrace,
  hudiWarning,
  noJobRan,
  streamerEnded,
  logFiltered,
  endNotShown,
];
