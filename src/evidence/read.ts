// Reads a text file once, and finds every kind of evidence in it: logs, traces, configs, schemas and thread dumps.
import { messagesFitting } from "../catalog/code/messages.js";
import { patterns } from "../catalog/patterns.js";
import { InputError } from "../core/errors.js";
import { count, size } from "../core/format.js";
import { KIB, MIB } from "../core/units.js";
import { decode } from "../io/decode.js";
import { CutOffError, type Entry, type File } from "../io/entry.js";
import { type OpenOptions, open, progressReporter } from "../io/open.js";
import { Follower } from "../readers/text/driver/follower.js";
import { followLog } from "../readers/text/driver/read.js";
import { isLogLine } from "../readers/text/log/line.js";
import { ProcessLogCollector } from "../readers/text/log/process-log.js";
import { type Collector, scanLog } from "../readers/text/log/scan.js";
import type { Config, ProcessLog, Schema, TextEvidence } from "../readers/text/model.js";
import { LineIndex } from "../readers/text/plain/lines.js";
import { parseToolReports } from "../readers/text/tool-reports.js";
import { ENDS_THE_JOB, hasFrames } from "../readers/text/trace/weigh.js";
import type { DriverLogSource } from "./evidence.js";

export interface TextReading extends TextEvidence {
  /** `null` for a text that a bundle holds only parts of. */
  lines: number | null;
  /** The ways of saving a log that were undone, such as "exported as CSV". */
  forms?: string[];
  driverLog: DriverLogSource | null;
  /** The part of the text that is the output of one of this program's queries. */
  queryResult: string | null;
  warnings: string[];
}

export interface TextOptions extends OpenOptions {
  /** The file was found in a folder, so it counts as a trace only if it plainly is one. */
  found?: boolean;
}

/** Settings, schemas, reports and thread dumps are looked for this far into a file. Traces are found anywhere. */
const DOCUMENTS = 16 * MIB;
/** The search for settings is slower, so it covers only this much around the first key: ten times all of Hudi's keys. */
const SETTINGS = MIB;

/** Enough for the last trace, and for Spark's lines about stopping. */
const TAIL = 128 * KIB;

// Quick signs, so that a parser is loaded and run only where it may find something.
const CONFIG_SIGN =
  /^[^\n:=(]{0,12}\b(?:h[oud]{2,4}[ie]{1,2}|spark)\.[a-z]|^\s{0,80}(?:h[oud]{2,4}[ie]{1,2}|spark)[.:]|["'“‘]h[oud]{2,4}[ie]{1,2}["'.]|["'](?:(?:spark|write|compaction|clustering|index|hive_sync|precombine)\.|table\.type)|--[a-z]|\.option\(|_OPT_KEY|\.key\b|with configs|primaryKey|preCombineField|FlinkOptions\.|^(?:set )?[ \t"'`*|-]{0,12}(?:(?:write|compaction|clustering|clean|index|hive_sync|precombine|execution)\.[a-z]|table\.type|connector\W{1,9}hudi|type\W{1,9}(?:cow|mor)\b)/im;
const HUDI_KEY = /(?<![\w./])hoodie\.(?!properties)[a-z]/;
const SCHEMA_SIGN =
  /fields\\?"|col_name|\|-- |StructType\(|\bcreate\s|[\s:|'](?:(?:big)?int|integer|long|string|double|timestamp|decimal|varchar)\b/i;
const THREAD_SIGN = /prio=\d|\(state = |\b(?:RUNNABLE|WAITING|BLOCKED)\b/;
/** A signature's cue must be this long to show that a text is Hudi's. A shorter one could occur in any text. */
const TELLING_CUE = 25;
/** A row of either query that `diagnose` prints for wrong rows: its name, and then a number. */
const QUERY_RESULT_SIGN =
  /\b(?:across_partitions|in_partition|batch_rows|batch_keys|not_in_table)(?:[^\w\n.(]|first_commit|total){1,60}\d/i;
/** Several times what such a result takes, however it is printed. */
const QUERY_RESULT = 16 * KIB;
const TROUBLE_SIGN =
  /error|exception|fail|kill|unable|cannot|could not|not found|time[d ]{0,2}out|exit|denied|invalid|^\s*at \S+\(/im;

export async function readText(file: File, options: TextOptions = {}): Promise<TextReading> {
  const source = file.location;
  const warnings: string[] = [];
  const follower = (await isFollowedLater(file)) ? null : new Follower();
  const collector = new ProcessLogCollector(source, follower);
  const blocks: string[] = [];
  const forms: string[] = [];
  let [length, lines] = [0, 0];
  const keepStart: Collector = (block) => {
    if (length < DOCUMENTS) blocks.push(block.text);
    length += block.text.length;
    lines = block.lines.last - Number(block.text.endsWith("\n"));
  };
  try {
    await scanLog(decode(file, progressReporter(options, file.size)), [keepStart, ...collector.collectors], (form) =>
      forms.push(form),
    );
  } catch (error) {
    if (!(error instanceof CutOffError)) throw error;
    warnings.push(`${source} is cut off or damaged after ${count(lines, "line")}; those were read.`);
  }

  const log = collector.finish();
  if (length > DOCUMENTS && log.kind === "trace") {
    warnings.push(`Only the first ${size(DOCUMENTS)} of ${source} were searched for anything but traces.`);
  }
  const text = blocks.join("");
  const documents = await documentsIn(text, log, warnings);
  // `yarn logs` may print every executor's log before the driver's.
  const { startUp } = collector;
  if (startUp && !documents.configs.some(({ streamer }) => streamer)) {
    documents.configs.push(...(await configsIn(startUp.text, source, startUp.line)));
  }
  const resultAt = text.length < MIB ? text.search(QUERY_RESULT_SIGN) : -1;
  const queryResult = resultAt < 0 ? null : text.slice(Math.max(0, resultAt - QUERY_RESULT), resultAt + QUERY_RESULT);
  const hasDocuments = queryResult !== null || Object.values(documents).some((found) => found.length > 0);
  const logs = isLog(log, documents, options.found === true || hasDocuments || warnings.length > 0) ? [log] : [];
  if (!hasDocuments && logs.length === 0 && !options.found && /"fields"\s{0,9}:/.test(text)) {
    warnings.push(
      `${source} looks like a schema, but it is cut off, is not valid JSON, or is not a record or a struct.`,
    );
  }
  return {
    ...documents,
    logs,
    lines,
    forms,
    queryResult,
    driverLog: logs.some(mayBeDriverLog) ? sourceOf(file, follower) : null,
    warnings,
  };
}

/** This is a separate function so that the closure it returns does not keep the text in memory. */
function sourceOf(file: File, follower: Follower | null): DriverLogSource {
  return follower ? async () => follower.finish(file.location) : () => followLog(file);
}

/**
 * Whether to put off collecting the driver's steps. That takes a third of the time of reading a log, and they are
 * seldom needed for a job that failed or for the many small files in a folder. So it is put off for such a file, if the
 * file is local and can be read again.
 */
async function isFollowedLater(file: File): Promise<boolean> {
  if (!file.localPath || file.size === null) return false;
  if (file.size <= TAIL) return true;
  const tail = await file.read({ start: file.size - TAIL, end: file.size });
  return ENDS_THE_JOB.test(tail.toString("latin1"));
}

/** Flink has no driver that takes one step after another, so the steps of Spark's are not looked for in its logs. */
export const mayBeDriverLog = ({ kind, start, engine }: ProcessLog): boolean =>
  kind !== "executor-log" && engine !== "flink" && start !== null;

async function documentsIn(text: string, log: ProcessLog, warnings: string[]): Promise<Omit<TextEvidence, "logs">> {
  const { source } = log;
  const { rest, broken, ...reports } = parseToolReports(text, source);
  for (const line of broken) warnings.push(`The report at ${source} line ${line} is cut off or is not valid JSON.`);
  const from = rest.lastIndexOf("\n", rest.search(HUDI_KEY) - SETTINGS / 2) + 1;
  const to = rest.length > from + SETTINGS ? rest.lastIndexOf("\n", from + SETTINGS) + 1 : rest.length;
  if (log.kind === "trace" && HUDI_KEY.test(rest.slice(to))) {
    warnings.push(`Only ${size(SETTINGS)} of ${source}, around its first key, was searched for settings.`);
  }
  return {
    ...reports,
    configs: await configsIn(rest.slice(from, to), source, new LineIndex(rest.slice(0, from)).last),
    schemas: withTrueRoles(
      log.kind === "trace" ? await schemasIn(rest, source, warnings) : await schemasOfFailure(log, warnings),
      log,
    ),
    threadDumps: THREAD_SIGN.test(text)
      ? (await import("../readers/text/threads.js")).parseThreadDumps(text, source)
      : [],
  };
}

async function configsIn(text: string, source: string, firstLine: number): Promise<Config[]> {
  return CONFIG_SIGN.test(text)
    ? (await import("../readers/text/config/parse.js")).parseConfigs(text, source, firstLine)
    : [];
}

/** Hudi 1.2's `checkValidEvolution` hands this one exception its schemas in the wrong order, so its labels are swapped. */
function withTrueRoles(schemas: Schema[], { failure }: ProcessLog): Schema[] {
  const [frame] = failure?.cause.frames ?? [];
  const isSwapped =
    failure?.cause.class.endsWith("SchemaBackwardsCompatibilityException") &&
    frame?.class.endsWith(".HoodieSchemaCompatibility") &&
    frame.method === "checkValidEvolution";
  if (!isSwapped) return schemas;
  return schemas.map((schema) =>
    schema.form === "Avro" && schema.role
      ? { ...schema, role: schema.role === "table" ? "incoming" : "table" }
      : schema,
  );
}

/**
 * The schemas that belong to a log's failure. A log prints schemas of all sorts, so only the two that Hudi labels in
 * the failure, or just before it, count.
 */
async function schemasOfFailure({ failure, excerpt, source }: ProcessLog, warnings: string[]): Promise<Schema[]> {
  if (!failure) return [];
  const text = [excerpt, ...failure.chain.map(({ message }) => message)].join("\n");
  const schemas = await schemasIn(text, source, warnings);
  return ["incoming", "table"].flatMap((role) => schemas.findLast((schema) => schema.role === role) ?? []);
}

async function schemasIn(text: string, source: string, warnings: string[]): Promise<Schema[]> {
  if (!SCHEMA_SIGN.test(text)) return [];
  try {
    return (await import("../readers/text/schema/parse.js")).parseSchemas(text, source);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    warnings.push(`${source}: ${error.message}, so it was left out.`);
    return [];
  }
}

/**
 * Whether the code index or the catalog knows a text as one of Hudi's messages. A message that is pasted alone may have
 * no word that sounds like an error.
 */
function isHudiMessage(text: string): boolean {
  const cues = patterns().flatMap(({ signatures }) => signatures.flatMap(({ alone, cues }) => (alone ? cues : [])));
  const hasCue = (line: string): boolean => cues.some((cue) => cue.length >= TELLING_CUE && line.includes(cue));
  return text.split("\n", 3).some((line) => hasCue(line) || messagesFitting(line, false).length > 0);
}

function isLog(
  log: ProcessLog,
  { healthReports, layoutReports }: Omit<TextEvidence, "logs">,
  strict: boolean,
): boolean {
  // The lines around a report are the tool's own, not the job's.
  if (healthReports.length + layoutReports.length > 0 && !log.failure) return false;
  if (log.kind !== "trace" || log.exits.length > 0 || log.errors.length > 0) return true;
  if (log.excerpt.includes("An error occurred while calling")) return true;
  if (strict) return log.traces.some((trace) => hasFrames(trace) || /\w\w \w\w/.test(trace.cause.message));
  return (
    log.traces.length > 0 ||
    TROUBLE_SIGN.test(log.excerpt) ||
    log.excerpt.split("\n").some((line) => isLogLine(line)) ||
    isHudiMessage(log.excerpt)
  );
}

/** The writer's config in a file, or else its `hoodie.properties`. */
export async function readConfig(location: string, options: OpenOptions = {}): Promise<Config> {
  return configIn(await open(location, options), options);
}

export async function configIn(entry: Entry, options: OpenOptions): Promise<Config> {
  if (entry.kind === "folder") throw new InputError(`${entry.location} is a folder. Give one file of settings.`);
  const [config] = (await readText(entry, options)).configs;
  if (config) return config;
  throw new InputError(
    `${entry.location} has no Hudi settings. Give properties, JSON, YAML, option calls, a WITH clause or --hoodie-conf flags.`,
  );
}
