// Whose code a trace comes from.
import type { Frame, Thrown, Trace } from "../../readers/text/model.js";
import { isHudiFrame } from "../../readers/text/trace/frame.js";
import type { LocatedTrace } from "./facts.js";

/**
 * Matches anything that shows Hudi: its packages, bundles, classes, folder, keys, columns, Flink operators and
 * connectors, and the names of its data files.
 */
const HUDI_SIGN =
  /org[./]apache[./](?:spark\.sql\.)?hudi|(?:trino\.plugin|presto)\.hudi\.|\b(?:(?:hoodie_)?(?:stream|bucket)_write|hoodie_(?:append|bulk_insert)_write|bucket_assigner)\b|com\.uber\.hoodie|\bhudi-[\w.-]{1,30}-bundle|Hoodie[A-Z ]|\bHudi (?:table|connector)|\.hoodie\b|\bhoodie\.[a-z]|_hoodie_commit_time|\.hoodie_partition|-\d_(?:[\d-]{5,30}_)?\d{14,20}\.(?:parquet|orc|hfile|log\.)|\.[\da-f-]{36}_\d{14}\.log\.\d/;
const OTHER_FORMAT = /\b(?:org\.apache\.(?:iceberg|paimon|spark\.sql\.delta)|io\.delta)\./;
const RUNTIME = /^(?:javax?|jdk|sun|com\.sun|scala)\./;
/** File formats and storage clients, whose frames are all that is left of many pastes. */
const STORAGE =
  /^(?:org\.apache\.(?:avro|parquet|http|hadoop\.(?:fs|hdfs|ipc|io|security))|com\.amazon(?:aws)?|software\.amazon)\./;
const SPARK_CORE = /^org\.apache\.spark\.(?!deploy\.|sql\.(?:DataFrameWriter|Dataset))/;
/** A logger's name is among the first words of its line, after a time, a thread, a level and a package. */
const LOGGER_REACH = 24;
const FIRST_FRAME = /^java\.lang\.Thread\.run$|\.main$/;
/** Spark's rows and arrays share a package with its expressions, and Hudi uses those too. */
const EVALUATES = /catalyst\.expressions\.(?!Unsafe(?:Row|ArrayData|MapData)\.|\w{0,20}InternalRow|Mutable|JoinedRow)/;
/** What a Hudi job runs on and talks to. */
const PLATFORM = new RegExp(
  `^(?:${[
    "org\\.(?:apache|codehaus|joda|eclipse|datanucleus|xerial|rocksdb|openjdk|slf4j|json4s|postgresql|sparkproject|spark_project|objenesis|antlr|jets3t)",
    "com\\.(?:amazon|amazonaws|google|fasterxml|esotericsoftware|twitter|uber|github|microsoft|azure|databricks|facebook|aliyun|mysql|codahale|zaxxer|beust|ververica|cloudera|mapr|obs|qcloud|starrocks|lmax)",
    "io\\.(?:netty|javalin|confluent|trino|prestosql|prometheus|airlift|debezium|fabric8|juicefs)",
    "software\\.amazon|net\\.jpountz|py4j|pyspark|akka|parquet|shaded\\w{0,20}|oracle|kafka|kotlin|okhttp3|alluxio",
  ].join("|")})\\.`,
);

/** Innermost call first, from the cause outwards. */
export function allFrames({ chain, outerFrames }: Trace): Frame[] {
  return [...chain.toReversed().flatMap(({ frames }) => frames), ...outerFrames];
}

export const qualifiedMethod = (frame: Frame): string => `${frame.class}.${frame.method}`;

export const exceptionHeader = (thrown: Thrown): string => `${thrown.class}: ${thrown.message}`;

/** The whole trace and its surroundings. A frame ends in a bracket, which tells it from a logger's name. */
export function wholeText({ trace, around }: LocatedTrace): string {
  const calls = allFrames(trace).map((frame) => `${qualifiedMethod(frame)}()`);
  return [trace.context, ...trace.chain.map(exceptionHeader), ...calls, around].join("\n");
}

export const mentionsHudi = (text: string): boolean => HUDI_SIGN.test(text);

/** Whether a trace has no frame that says which program it came from. */
export function isAnonymous(trace: Trace): boolean {
  return allFrames(trace).every((frame) => RUNTIME.test(frame.class) || STORAGE.test(frame.class));
}

/**
 * Whether a trace that does not mention Hudi shows that it is something else: another table format, the user's own
 * code, or a stack that reaches its thread's first frame. A few frames of an engine or a library do not.
 */
export function showsItsProgram(trace: Trace): boolean {
  const frames = allFrames(trace);
  const own = frames.filter(
    (frame) => ![RUNTIME, STORAGE, SPARK_CORE, /^py(?:4j|spark)\./].some((known) => known.test(frame.class)),
  );
  const isWhole = own.length > 0 && frames.some((frame) => FIRST_FRAME.test(qualifiedMethod(frame)));
  return (
    isOtherFormat(trace) || userCodeIn(trace) !== null || isWhole || own.some((frame) => !PLATFORM.test(frame.class))
  );
}

/** One session can hold several table formats, so Hudi's lines around such a trace prove nothing. */
export function isOtherFormat(trace: Trace): boolean {
  const frames = allFrames(trace).map((frame) => frame.class);
  const names = frames.length > 0 ? [trace.cause.class, ...frames] : trace.chain.map(exceptionHeader);
  return names.some((name) => OTHER_FORMAT.test(name)) && !names.some(mentionsHudi);
}

/** The user's own code, when that is what threw: a frame, or the class of a Python exception. */
export function userCodeIn({ cause }: Trace): string | null {
  if (mentionsHudi(exceptionHeader(cause))) return null;
  if (cause.class.endsWith("PythonException")) return "a Python function";
  const thrower = cause.frames.find((frame) => !RUNTIME.test(frame.class));
  return thrower && !PLATFORM.test(thrower.class) ? `\`${qualifiedMethod(thrower)}\`` : null;
}

/** Whether a class on the stack that is the job's own, and no library's, has its name in the line that logs the trace. */
export function isLoggedByTheJob(trace: Trace): boolean {
  const own = allFrames(trace).filter((frame) => !RUNTIME.test(frame.class) && !PLATFORM.test(frame.class));
  const loggers = trace.context.split(/[^\w]+/, LOGGER_REACH);
  return own.some((frame) => loggers.includes(frame.class.replace(/^.*\.|\$.*/g, "")));
}

/** Whether the cause was thrown while Spark evaluated a query, with no Hudi code on the stack above. */
export function isInQuery({ cause }: Trace): boolean {
  const query = cause.frames.findIndex((frame) => EVALUATES.test(qualifiedMethod(frame)));
  const above = cause.frames.slice(0, query);
  return query >= 0 && !above.some((frame) => isHudiFrame(frame) || /datasources|\.Hoodie/.test(frame.class));
}
