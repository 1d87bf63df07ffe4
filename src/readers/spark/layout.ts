// Which files make up a log, and in what order.
import pLimit from "p-limit";
import { compareText, groupBy, present, sum } from "../../core/collections.js";
import { series } from "../../core/format.js";
import type { Bytes, EpochMs } from "../../core/units.js";
import type { Entry, File, Folder, Walked } from "../../io/entry.js";
import { readHead, startsEventLog } from "./recognise.js";

/** The log of one attempt of one application. */
export interface EventLog {
  readonly kind: "event-log";
  /** The file, or the folder of its parts. */
  location: string;
  /** The same, relative to the folder that was searched. */
  path: string;
  /** In the order in which they were written. */
  parts: File[];
  /** Stored bytes. */
  size: Bytes | null;
  modified: EpochMs | null;
  compacted: boolean;
  warnings: string[];
}

const ROLLING_PART = /^events_(\d+)_([^.]+)/;
/** The newest part has no time in its name. */
const DATABRICKS_PART = /^eventlog(-\d{4}-\d\d-\d\d--\d\d-\d\d)?(?:\.gz)?$/;
/** Checksums, what macOS adds to a zip, a table's own files, archives that cannot be opened, and the empty status file of a rolling log. */
export const NEVER_A_LOG = /(?:^|\/)(?:\.|__MACOSX\/|appstatus_)|\.(?:parquet|orc|hfile|avro|jar|crc|xz|bz2|7z)$/;
const PEEKS_AT_ONCE = 16;

/** Whether a file is named like one part of a log that has several. */
export const isPartName = (name: string): boolean => ROLLING_PART.test(name) || DATABRICKS_PART.test(name);

/** Whether a file is an event log, or a folder holds the parts of a rolling or Databricks one. Reads 32 KiB at most. */
export async function isEventLog(entry: Entry): Promise<boolean> {
  if (entry.kind === "file") return startsEventLog(await readHead(entry));
  const files = (await entry.list()).filter((child) => child.kind === "file");
  if (files.some(({ name }) => ROLLING_PART.test(name))) return true;
  const parts = files.filter(({ name }) => DATABRICKS_PART.test(name));
  const [part] = parts;
  if (!part) return false;
  const head = await readHead(part);
  return parts.length > 1 ? startsEventLog(head) : readRollover(head) !== null;
}

/** Every event log at any depth below a folder or in an archive, by path. */
export async function findEventLogs(folder: Folder): Promise<EventLog[]> {
  const files: Walked[] = [];
  for await (const batch of folder.walk({ skip: ".hoodie" })) {
    for (const walked of batch) if (!NEVER_A_LOG.test(walked.path)) files.push(walked);
  }
  const parts = await pLimit(PEEKS_AT_ONCE).map(files, recognisePart);
  const logs = [...groupBy(parts.filter(present), (part) => part.log).values()].map((group) =>
    assembleLog(folder, group),
  );
  return logs.sort((a, b) => compareText(a.path, b.path));
}

export function singleFileLog(file: File): EventLog {
  return describe(file.location, file.name, [file], []);
}

interface Part extends Walked {
  /** The same for all parts of one log. */
  log: string;
  /** Its place in the log. */
  number: number;
  /**
   * Where parts are counted, the highest number that a whole log starts with: Spark counts from 1, EMR Serverless and
   * Databricks from 0.
   */
  first: number | null;
}

async function recognisePart({ path, file }: Walked): Promise<Part | null> {
  const member = (group: string, number: number, first: number | null): Part => {
    return { path, file, log: `${folderOf(path)}/${group}/`, number, first };
  };
  const [, number, application = ""] = ROLLING_PART.exec(file.name) ?? [];
  if (number) return member(application, Number(number), 1);
  if (file.size === 0) return null;
  const head = await readHead(file);
  if (!startsEventLog(head)) return null;
  const rollover = readRollover(head);
  if (rollover) return member(rollover.context, rollover.number, 0);
  const [isDatabricks, time] = DATABRICKS_PART.exec(file.name) ?? [];
  if (isDatabricks) return member("eventlog", time ? Number(time.replaceAll("-", "")) : Number.MAX_VALUE, null);
  return member(file.name, 0, null);
}

/** From the first line of a Databricks part. The context id stays text: it is too large for a double. */
function readRollover(head: string): { context: string; number: number } | null {
  const [line = ""] = head.trimStart().split("\n", 1);
  const [, number] = /"Rollover Number":(\d+)/.exec(line) ?? [];
  const [, context = ""] = /"SparkContext Id":(-?\d+)/.exec(line) ?? [];
  return number ? { context, number: Number(number) } : null;
}

const folderOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf("/")));
const isCompacted = (file: File): boolean => file.name.endsWith(".compact");

function assembleLog(root: Folder, group: Part[]): EventLog {
  const [some] = group as [Part];
  // A Databricks part under a name of its own does not stand for its folder, which may hold other logs.
  if (group.length === 1 && (some.first === null || !isPartName(some.file.name))) {
    return describe(some.file.location, some.path, [some.file], gapsIn(group));
  }
  // A compacted part replaces all the parts up to its own number. Where a part has an unpacked copy, only one is read.
  const ordered = group.toSorted(
    (a, b) => a.number - b.number || Number(isCompacted(a.file)) - Number(isCompacted(b.file)),
  );
  const distinct = ordered.filter((part, at) => part.number !== ordered[at + 1]?.number);
  const lastCompacted = distinct.findLastIndex((part) => isCompacted(part.file));
  const parts = distinct.slice(Math.max(0, lastCompacted));
  const path = folderOf(some.path);
  const files = parts.map((part) => part.file);
  return describe(path ? root.folder(path).location : root.location, path || ".", files, gapsIn(parts));
}

function gapsIn(parts: Part[]): string[] {
  const gaps = parts.flatMap(({ number, first, file }, at) => {
    if (first === null || isCompacted(file)) return [];
    const expected = at === 0 ? first : (parts[at - 1] as Part).number + 1;
    const last = number - 1;
    if (last < expected) return [];
    return last === expected ? `${last}` : `${expected} to ${last}`;
  });
  return gaps.length === 0 ? [] : [`The log lacks part ${series(gaps)}, so the jobs of that time are missing.`];
}

function describe(location: string, path: string, parts: File[], warnings: string[]): EventLog {
  const size = parts.some((part) => part.size === null) ? null : sum(parts, (part) => part.size ?? 0);
  const modified = parts.at(-1)?.modified ?? null;
  return { kind: "event-log", location, path, parts, size, modified, compacted: parts.some(isCompacted), warnings };
}
