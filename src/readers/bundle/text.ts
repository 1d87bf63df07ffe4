// What one text gave, as a bundle stores it. These schemas are both the fields that may be written and the check on
// what is read. Stored bundles must stay readable, so a field that is added to the evidence needs a `.default()` here.

import { z } from "zod";
import { lazy } from "../../core/data.js";
import { walkReport } from "../../core/walk.js";
import type { File } from "../../io/entry.js";
import { FLINK_CHECKPOINT_STATES, FLINK_JOB_STATES } from "../text/flink/model.js";
import type { Column, DataType, TextEvidence } from "../text/model.js";
import { readPart } from "./parts.js";

const text = z.string();
const maybeText = text.nullable();
const whole = z.number();
const maybeNumber = whole.nullable();
const texts = z.record(text, text);

const frame = z.object({ class: text, method: text, file: maybeText, fileLine: maybeNumber, jar: maybeText });
const thrown = z.object({ class: text, message: text, frames: z.array(frame), line: whole });
const setting = z.object({ key: text, value: text, origin: text });
const lock = z.object({ id: text, class: maybeText });
const check = z.object({ name: text, status: text, summary: text, findings: z.array(text), effectiveConfigs: texts });

const dataType: z.ZodType<DataType> = z.lazy(() =>
  z.discriminatedUnion("kind", [
    z.object({
      kind: z.enum(["boolean", "byte", "short", "int", "long", "float", "double", "string", "binary", "date", "null"]),
    }),
    z.object({ kind: z.literal("timestamp"), unit: z.enum(["millis", "micros", "nanos"]), local: z.boolean() }),
    z.object({ kind: z.literal("decimal"), precision: whole, scale: whole }),
    z.object({ kind: z.literal("struct"), columns: z.array(column) }),
    z.object({ kind: z.literal("array"), element: dataType, elementNullable: z.boolean() }),
    z.object({ kind: z.literal("map"), key: dataType, value: dataType, valueNullable: z.boolean() }),
    z.object({ kind: z.literal("union"), members: z.array(dataType) }),
    z.object({ kind: z.literal("other"), name: text }),
  ]),
);
const column: z.ZodType<Column> = z.object({
  name: text,
  type: dataType,
  nullable: z.boolean(),
  hasDefault: z.boolean().nullable(),
});

const textSchema = lazy((): z.ZodType<TextEvidence> => {
  const source = text;
  const place = z.object({ source, line: whole });
  const event = place.extend({ text, time: maybeNumber });
  const trace = place
    .extend({
      chain: z.array(thrown).min(1),
      cause: thrown,
      firstHudiFrame: frame.nullable(),
      outerFrames: z.array(frame),
      suppressed: z.array(thrown),
      cutOff: z.boolean(),
      context: text,
      count: whole,
      firstLine: whole.optional(),
      passage: text,
    })
    .transform((read) => ({ ...read, cause: read.chain.at(-1) ?? read.cause }));
  const moment = z.object({ line: whole, time: maybeNumber });
  const flinkJob = z.object({
    state: z.enum(FLINK_JOB_STATES),
    started: moment.nullable(),
    stopRequested: moment.nullable(),
    ended: moment.nullable(),
    startedFromState: z.boolean().nullable(),
    restarts: whole,
    lastRestart: moment.nullable(),
    tables: z.array(text),
    settings: z.array(setting),
    checkpoints: z.array(
      moment.extend({
        id: whole,
        isSavepoint: z.boolean(),
        status: z.enum(FLINK_CHECKPOINT_STATES),
        durationMs: maybeNumber,
      }),
    ),
    writes: z.array(
      moment.extend({
        instant: text,
        table: maybeText,
        commits: whole,
        checkpointId: maybeNumber,
        recommitLine: maybeNumber,
      }),
    ),
    firstInstant: maybeText,
    commits: whole,
    refusedTriggers: moment.extend({ count: whole, text }).nullable(),
  });
  const log = z.object({
    source,
    kind: z.enum(["trace", "driver-log", "executor-log"]),
    failure: trace.nullable(),
    ending: z
      .object({
        stopped: z.boolean(),
        succeededLine: whole,
        lastCommitLine: whole,
        uncommittedLine: whole,
        failedJobLine: whole.default(0),
        interruptedLine: whole.default(0),
        unreadTraceLine: whole,
        isFiltered: z.boolean().default(false),
      })
      .nullable()
      .default(null),
    traces: z.array(trace),
    errors: z.array(event),
    notices: z.array(event.extend({ count: whole })),
    excerpt: text,
    operation: maybeText,
    instant: maybeText,
    tableName: maybeText,
    tablePaths: z.array(text),
    applicationId: maybeText,
    hudiVersion: maybeText,
    sparkVersion: maybeText,
    engine: z.enum(["spark", "flink", "hive", "trino", "kafka-connect"]).nullable(),
    vendor: z.enum(["emr", "glue", "databricks", "dataproc"]).nullable(),
    flinkJobs: z.array(flinkJob).default([]),
    exits: z.array(
      event.extend({
        code: maybeNumber,
        reason: z.enum(["memory-limit", "heap", "heartbeat", "node-lost", "disk", "signal", "unknown"]),
        isOfTheJob: z.boolean().optional(),
        count: whole,
      }),
    ),
    gc: z.object({ count: whole, fullCount: whole, totalMs: whole, longestMs: whole, longest: place }).nullable(),
    start: maybeNumber,
    end: maybeNumber,
  });
  const config = z.object({
    source,
    kind: z.enum(["writer-config", "table-properties"]),
    form: text,
    settings: z.array(setting),
    unresolved: z.array(setting),
    streamer: z.object({ multiTable: z.boolean(), flags: texts }).nullable(),
  });
  const schema = z.object({
    source,
    form: z.enum(["Avro", "Spark JSON", "DDL", "printSchema", "StructType"]),
    role: z.enum(["table", "incoming"]).nullable(),
    columns: z.array(column),
  });
  const healthReport = place.extend({
    basePath: maybeText,
    tableType: maybeText,
    overallStatus: text,
    checks: z.array(check),
    errors: z.array(text),
  });
  const layoutReport = place.extend({
    basePath: maybeText,
    metadataTableEnabled: z.boolean().nullable(),
    partitions: maybeNumber,
    files: maybeNumber,
    bytes: maybeNumber,
    medianFileBytes: maybeNumber,
    skew: maybeNumber,
    largestPartitionShare: maybeNumber,
    detectors: z.array(check),
  });
  const thread = z.object({
    name: text,
    state: maybeText,
    daemon: z.boolean().nullable(),
    frames: z.array(frame),
    holds: z.array(lock),
    awaits: lock.nullable(),
    line: whole,
  });
  const threadDump = place.extend({
    form: z.enum(["jstack", "jstack -F", "Spark UI"]),
    threads: z.array(thread),
    deadlock: z.boolean(),
  });
  return z.object({
    logs: z.array(log),
    configs: z.array(config),
    schemas: z.array(schema),
    healthReports: z.array(healthReport),
    layoutReports: z.array(layoutReport),
    threadDumps: z.array(threadDump),
  });
});

const withSource = (evidence: TextEvidence, source: string): TextEvidence =>
  walkReport(evidence, { text: (value, field) => (field === "source" ? source : value) });

/** Leaves only the fields that a bundle may hold, and no name of the file that they came from. */
export const bundledText = (evidence: unknown): TextEvidence => withSource(textSchema().parse(evidence), "");

export const readBundledText = async (file: File): Promise<TextEvidence> =>
  withSource(await readPart(file, textSchema()), file.location);
