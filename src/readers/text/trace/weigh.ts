// How much a trace says about the end of a job, judged from the trace and the words that introduce it.
import { codeKnowledge } from "../../../catalog/code/knowledge.js";
import { maxBy } from "../../../core/collections.js";
import { parseLogLevel } from "../log/line.js";
import type { Trace } from "../model.js";

/** What Spark, YARN, Glue, Python, HoodieStreamer, Flink and Kafka Connect print with an exception that ends the job. */
export const ENDS_THE_JOB = new RegExp(
  [
    // The quotes may still be escaped, as in a form of export that is not recognised.
    String.raw`Exception in thread (?:\\?"{1,2}|&quot;)(?:main|Driver)[\\"&]`,
    "User class threw exception",
    "Application diagnostics message",
    "ApplicationMaster\\S{0,80} Uncaught exception",

    "Exception in User Class",
    "Error from Python",
    "^Traceback \\(most recent call last\\)",
    "SparkSQLDriver\\S{0,80} Failed in",
    "Error initializing SparkContext",
    "terminated with error",
    "Shutting down delta-sync due to exception",
    "Got error running delta sync once",
    "The program finished with the following exception",
    "switched from state \\w+ to FAIL(?:ED|ING)",
    "Task threw an uncaught and unrecoverable exception",
  ].join("|"),
  "m",
);

/** Logged by jobs that go on to succeed, or by threads that the shutdown of any job interrupts. */
const HARMLESS_CONTEXT =
  /Container in shutdown|shutdown-hook|ShutdownHookManager|Inbox: Ignoring error|one-way message|[Ff]ailed to bind|could not bind|winutils|acquire (?:timeGenerator )?lock(?:\] failed|, will retry)/;
const HARMLESS_CAUSE =
  /InterruptedException|ClosedByInterruptException|RejectedExecutionException|TaskKilledException|RpcEnvStoppedException/;

/** Messages that say that something failed, but not why. The reason was logged earlier. */
const CONTENT_FREE = new RegExp(
  [
    "Commit \\d+ (?:failed and rolled-back|has write errors)",
    "Ingestion service was shut down with exception",
    "failed with errors$",
    "finished with failed status",
    "User application exited with",
    "SparkContext (?:was|has been) shut ?down",
    "Cannot call methods on a stopped SparkContext",
    "returned non-zero exit status",
    "Cannot execute: .{0,40}spark-submit",
  ].join("|"),
);

/** Whether a trace says only that something failed, and not why. */
export const isContentFree = ({ cause }: Trace): boolean =>
  CONTENT_FREE.test(cause.message) ||
  codeKnowledge().afterLoggedErrors.some((start) => cause.message.startsWith(start)) ||
  /Py4J(?:Network|Java)Error$/.test(cause.class);

export const endsTheJob = (trace: Trace): boolean => ENDS_THE_JOB.test(trace.context);

/** The multi-table HoodieStreamer logs a table's exception under its name, and goes on to the next table. */
export const tableThatFailed = ({ context }: Trace): string | null =>
  /while running MultiTable\w{0,20} for table: ([\w.-]{1,200})/.exec(context)?.[1] ?? null;

export const endsTheExecutor = (trace: Trace): boolean =>
  trace.context.includes("Uncaught exception in thread Thread[") && !isHarmless(trace);

/** Hudi's size estimator prints this in nearly every run on Java 9 and later. */
export const isSizeEstimatorNoise = (trace: Trace): boolean => trace.cause.class.endsWith(".SASupportException");

export const isHarmless = (trace: Trace): boolean =>
  !endsTheJob(trace) && (HARMLESS_CONTEXT.test(trace.context) || HARMLESS_CAUSE.test(trace.cause.class));

/** Words with which a logger introduces an exception, as opposed to a message that only happens to stand above one. */
const INTRODUCES =
  /error|fail|exception|abort|retr[yi]|unable|cannot|can't|could ?n|lost|ignor|interrupt|invalid|caught|\bnot\b|due to|skip|fall|:$/i;

/** Whether a log line has nothing to do with an exception that stands below it. */
export const isRoutine = (logLine: string): boolean => parseLogLevel(logLine) === "INFO" && !INTRODUCES.test(logLine);

/** Whether the job's own code wrote the trace, with `print` or `printStackTrace`, and not a logger. */
export function isPrinted({ context, chain }: Trace): boolean {
  const level = parseLogLevel(context);
  if (level === null || (level === "INFO" && context.includes("An error occurred while calling"))) return true;
  const hasOwnLine = (chain[0]?.frames.length ?? 0) > 0;
  return hasOwnLine && isRoutine(context);
}

/** Whether the trace was logged as an error, or printed with no logger at all. */
export const isError = (trace: Trace): boolean => parseLogLevel(trace.context) === "ERROR" || isPrinted(trace);

export const hasFrames = (trace: Trace): boolean => trace.chain.some(({ frames }) => frames.length > 0);

/** The trace that is most likely to explain a failure. Of equally likely ones, it is the last. */
export function mostTelling<T extends Trace>(traces: T[]): T | undefined {
  const weight = (trace: T): number =>
    [!isHarmless(trace), endsTheJob(trace), hasFrames(trace), isError(trace)].reduce((sum, is) => 2 * sum + +is, 0);
  return maxBy(traces.toReversed(), weight);
}
