// Opens each input, recognises what it is from its content, and hands it to the right reader.
import { unique } from "../core/collections.js";
import { InputError, Refusal } from "../core/errors.js";
import { count, number } from "../core/format.js";
import type { Entry, File, Folder } from "../io/entry.js";
import { type OpenOptions, open } from "../io/open.js";
import { type BundlePart, bundleParts } from "../readers/bundle/parts.js";
import type { Table } from "../readers/hudi/table.js";
import type { EventLog } from "../readers/spark/layout.js";
import { readHead, startsEventLog } from "../readers/spark/recognise.js";
import { followLog } from "../readers/text/driver/read.js";
import { TEXT_LISTS } from "../readers/text/model.js";
import { describeText } from "./describe.js";
import type { Evidence } from "./evidence.js";
import { mismatchWarnings } from "./mismatch.js";
import { withoutOrderedStops } from "./ordered-stops.js";
import { mayBeDriverLog, readText, type TextReading } from "./read.js";

/** A cluster's logs for one application are a few files for each executor. */
const MOST_ENTRIES = 20_000;
/** The depth of folders is limited, because a symbolic link can lead in a circle. */
const DEEPEST = 12;
/** Each run stays in memory. A folder of more is a job for `sweep`. */
const MOST_RUNS = 20;

/** Hidden files, checksums, data and code. */
const NEVER_EVIDENCE = /^\.(?!hoodie$)|^(?:__MACOSX|node_modules)$|\.(?:parquet|orc|hfile|avro|jar|crc|class|hprof)$/;
const EVENTS_IN_AN_ARRAY = /^\s*\[\s*\{\s*"Event"\s*:\s*"Spark/;
/** Two lines that end with the name of a file in `.hoodie`. */
const LISTING = /(?:\d{14}\.[a-z.]{5,30}|hoodie\.properties)["',]{0,2}[ \t]*\r?$/gm;

const ANY_EVIDENCE = "a stack trace, a driver or executor log, a config, a schema, an event log or a table";

export interface GatherOptions extends OpenOptions {
  /** What to ask for when the inputs hold no evidence, if the caller can use only some kinds. */
  wanted?: string;
  /** Called with what each event log and each text was read from. */
  onInput?: (input: Entry | EventLog) => void;
  /** Called before each event log is read. It can throw a `Refusal`. */
  beforeEventLog?: (log: Entry | EventLog) => Promise<void>;
  /** Called with all the evidence, before it is used. */
  onEvidence?: (evidence: Evidence) => Promise<void>;
}

/**
 * Reads files, folders, archives and tables as whatever their content shows them to be. A location that cannot be
 * opened is an `InputError`, and so is finding no evidence at all. No path that the evidence names is opened.
 */
export async function gatherEvidence(locations: string[], options: GatherOptions = {}): Promise<Evidence> {
  const entries: Entry[] = [];
  for (const location of unique(locations)) entries.push(await open(location, options));
  return gatherEntries(entries, options);
}

export async function gatherEntries(entries: Entry[], options: GatherOptions = {}): Promise<Evidence> {
  const gatherer = new Gatherer(options);
  gatherer.expect(entries.length);
  for (const entry of entries) await gatherer.add(entry, 0);

  const { evidence } = gatherer;
  if (evidence.inputs.every(({ kinds }) => kinds.length === 0)) throw noEvidenceError(evidence, options.wanted);
  await options.onEvidence?.(evidence);
  return {
    ...evidence,
    logs: withoutOrderedStops(evidence.logs),
    warnings: [...evidence.warnings, ...mismatchWarnings(evidence)],
  };
}

/** The evidence of one event log that has already been found. What cannot be read as one is an `InputError`. */
export async function gatherEventLog(log: File | EventLog, options: OpenOptions): Promise<Evidence> {
  const gatherer = new Gatherer(options);
  await gatherer.addRun(log);
  return gatherer.evidence;
}

/** Says what the first input is, and what to give instead. */
export function noEvidenceError({ inputs: [first], warnings }: Evidence, wanted = ANY_EVIDENCE): InputError {
  const fault = first?.kinds.length ? undefined : warnings[0];
  return new InputError(
    `${fault ?? (first ? `${first.source} is ${first.readAs}.` : "No input was given.")} Give ${wanted}.`,
  );
}

class Gatherer {
  readonly evidence: Evidence = {
    inputs: [],
    logs: [],
    configs: [],
    schemas: [],
    healthReports: [],
    layoutReports: [],
    threadDumps: [],
    driverLogs: [],
    queryResults: [],
    runs: [],
    tables: [],
    warnings: [],
  };
  #entries = 0;

  constructor(readonly options: GatherOptions) {}

  /** Counts entries before they are read, so that too many are refused at once. */
  expect(entries: number): void {
    this.#entries += entries;
    if (this.#entries <= MOST_ENTRIES) return;
    throw new Refusal(`More than ${number(MOST_ENTRIES)} files and folders were given; name those of one run.`);
  }

  /** `depth` is 0 for what the user named. Of the files below a folder, only those that give evidence are listed. */
  async add(entry: Entry, depth: number): Promise<void> {
    const { inputs, warnings } = this.evidence;
    const before = inputs.length;
    let readAs = "a folder with no evidence in it";
    try {
      if (entry.kind === "folder") await this.#addFolder(entry, depth);
      else readAs = await this.#addFile(entry, depth);
    } catch (error) {
      if (!(error instanceof InputError) || error instanceof Refusal) throw error;
      warnings.push(error.message);
      readAs = "unreadable";
    }
    if (depth === 0 && inputs.length === before) inputs.push({ source: entry.location, kinds: [], readAs });
  }

  async #addFolder(folder: Folder, depth: number): Promise<void> {
    const parts = await bundleParts(folder);
    if (parts) return this.#addBundle(parts);
    if (await this.#addTable(folder)) return;
    if (await (await import("../readers/spark/layout.js")).isEventLog(folder)) return this.addRun(folder);
    if (depth >= DEEPEST) return;
    const children = (await folder.list()).filter(({ name }) => !NEVER_EVIDENCE.test(name));
    this.expect(children.length);
    for (const child of children) await this.add(child, depth + 1);
  }

  /** Returns a description of the file, which is shown if it holds no evidence. */
  async #addFile(file: File, depth: number): Promise<string> {
    const head = await readHead(file);
    if (isBinary(head)) return "binary data";
    if (startsEventLog(head)) return this.addRun(file).then(() => "");
    if (EVENTS_IN_AN_ARRAY.test(head))
      return "an event log that was rewritten as a JSON array (`jq -c '.[]'` restores it)";
    const listed = (head.match(LISTING)?.length ?? 0) > 1 && (await this.#addTable(file));

    const text = await readText(file, { ...this.options, found: depth > 0 || listed });
    this.options.onInput?.(file);
    return this.#addText(file.location, text);
  }

  async #addBundle(parts: BundlePart[]): Promise<void> {
    for (const part of parts) {
      await this.#addPart(part).catch((error) => {
        if (!(error instanceof InputError) || error instanceof Refusal) throw error;
        this.evidence.warnings.push(error.message);
      });
    }
  }

  async #addPart({ kind, file }: BundlePart): Promise<void> {
    if (kind === "event-log") await this.addRun(file);
    if (kind === "table")
      this.#keepTable(file.location, await (await import("../readers/hudi/table.js")).openTable(file));
    // In a bundle, the lines of a log come right after the part that holds what was parsed from that log.
    const log = kind === "log" && this.evidence.logs.at(-1);
    if (log && mayBeDriverLog(log)) this.evidence.driverLogs.push(() => followLog(file));
    if (kind !== "text") return;
    const text = await (await import("../readers/bundle/text.js")).readBundledText(file);
    this.#addText(file.location, { ...text, lines: null, driverLog: null, queryResult: null, warnings: [] });
  }

  #addText(source: string, text: TextReading): string {
    const { evidence } = this;
    const input = describeText(source, text);
    if (input.kinds.length > 0) evidence.inputs.push(input);
    if (text.driverLog) evidence.driverLogs.push(text.driverLog);
    if (text.queryResult) evidence.queryResults.push({ source, text: text.queryResult });
    for (const list of [...TEXT_LISTS, "warnings"] as const) {
      for (const item of text[list]) (evidence[list] as unknown[]).push(item);
    }
    return input.readAs;
  }

  async #addTable(entry: Entry): Promise<boolean> {
    const { isTable, openTable } = await import("../readers/hudi/table.js");
    if (!(await isTable(entry))) return false;
    this.#keepTable(entry.location, await openTable(entry));
    return true;
  }

  #keepTable(source: string, table: Table): void {
    const name = table.properties.name ? `table ${table.properties.name}` : "a table";
    this.evidence.tables.push({ source, table });
    this.evidence.inputs.push({
      source,
      kinds: ["table"],
      readAs: table.hasContent ? name : "a listing of a table's files",
    });
  }

  async addRun(entry: Entry | EventLog): Promise<void> {
    const { runs, inputs, configs, warnings } = this.evidence;
    const source = entry.location;
    if (runs.length >= MOST_RUNS) {
      const limit = `Only the first ${MOST_RUNS} event logs were read; \`hudi-rca sweep\` reads any number.`;
      if (!warnings.includes(limit)) warnings.push(limit);
      return;
    }
    await this.options.beforeEventLog?.(entry);
    const run = await (await import("../readers/spark/read.js")).readRun(entry, this.options);
    runs.push({ source, run });
    this.options.onInput?.(entry);
    for (const warning of run.warnings) warnings.push(warning);
    const { parseCommandLine } = await import("../readers/text/config/parse.js");
    const config = parseCommandLine(run.environment.system["sun.java.command"] ?? "", `the command line in ${source}`);
    if (config) configs.push(config);
    const readAs = `${run.application.end === null ? "an unfinished" : "a Spark"} event log of ${count(run.jobs.length, "job")}`;
    inputs.push({ source, kinds: config ? ["event-log", "writer-config"] : ["event-log"], readAs });
  }
}

/** Whether more than a tenth of a file's start is control characters. A log may have a few stray ones. */
function isBinary(head: string): boolean {
  return head.replace(/[\P{Cc}\s]+/gu, "").length > head.length / 10;
}
