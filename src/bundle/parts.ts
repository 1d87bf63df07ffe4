// Turns each input into files of a bundle.
import { groupBy } from "../core/collections.js";
import { count } from "../core/format.js";
import type { Evidence } from "../evidence/evidence.js";
import type { File } from "../io/entry.js";
import { redactFields } from "../privacy/fields.js";
import type { Names } from "../privacy/names.js";
import { bundledText } from "../readers/bundle/text.js";
import type { Table } from "../readers/hudi/table.js";
import { TEXT_LISTS, type TextEvidence } from "../readers/text/model.js";
import { type ArchiveMember, gzipped } from "./archive.js";
import { type LogEntry, packedEventLog } from "./event-log.js";
import { redactedLogLines } from "./log-lines.js";
import { readableText } from "./readable.js";
import type { BundledFile } from "./report.js";
import { TableCopy } from "./table.js";

export type PackedPart = ArchiveMember & Pick<BundledFile, "kept" | "removed">;

/**
 * The files for each input, in the order of the inputs, on which a diagnosis can depend. `entries` maps each source to
 * what it was read from.
 */
export async function packInputs(
  names: Names,
  evidence: Evidence,
  entries: ReadonlyMap<string, LogEntry>,
): Promise<PackedPart[]> {
  const parts: PackedPart[] = [];
  const textFrom = textsBySource(evidence);
  const tables = new Map(evidence.tables.map(({ source, table }) => [source, table]));
  const inputs = evidence.inputs.filter(({ kinds }) => kinds.length > 0);
  for (const [index, { source, kinds, readAs }] of inputs.entries()) {
    const entry = entries.get(source);
    const table = kinds.includes("table") && tables.get(source);
    if (entry && kinds.includes("event-log")) parts.push(await eventLogPart(names, entry, index + 1, readAs));
    else if (table) parts.push(await tablePart(names, table, index + 1));
    else parts.push(...textParts(names, textFrom(source), index + 1, readAs));
    if (entry?.kind === "file" && kinds.some((kind) => kind === "driver-log" || kind === "executor-log")) {
      parts.push(await logPart(names, entry, index + 1));
    }
  }
  return parts;
}

async function eventLogPart(names: Names, log: LogEntry, id: number, readAs: string): Promise<PackedPart> {
  return {
    name: `event-log-${id}.jsonl.gz`,
    content: await packedEventLog(names, log),
    kept: `${readAs}: times, metrics, call stacks, failures, and Spark's and Hudi's settings`,
    removed: ["accumulators", "the arguments of SQL plans", "all other properties and events"],
  };
}

async function logPart(names: Names, log: File, id: number): Promise<PackedPart> {
  const { lines, isWhole } = await redactedLogLines(names, log);
  return {
    name: `log-${id}.txt.gz`,
    content: await gzipped([lines.join("")]),
    kept: `the first line of ${count(lines.length, "message")} of that log`,
    removed: ["messages about single tasks and blocks", ...(isWhole ? [] : ["earlier messages"])],
  };
}

async function tablePart(names: Names, table: Table, id: number): Promise<PackedPart> {
  const copy = new TableCopy(names, table);
  const content = await gzipped(copy.text());
  return {
    name: `table-${id}.json.gz`,
    content,
    kept: `a table's properties, timeline, schemas and markers, and the names, sizes and times of ${count(copy.dataFiles, "file")}`,
    removed: ["rows", "column statistics", "indexes", "schema comments", ...copy.omissions],
  };
}

function textsBySource(evidence: Evidence): (source: string) => TextEvidence {
  const lists = TEXT_LISTS.map((list) => {
    return { list, bySource: groupBy<{ source: string }, string>(evidence[list], ({ source }) => source) };
  });
  return (source) =>
    bundledText(Object.fromEntries(lists.map(({ list, bySource }) => [list, bySource.get(source) ?? []])));
}

function textParts(names: Names, original: TextEvidence, id: number, readAs: string): PackedPart[] {
  const text = redactFields(names, original);
  const readable = readableText(text);
  const removed =
    text.logs.length > 0 ? "all but its traces, errors, settings and last lines" : "comments and all other text";
  return [
    {
      name: `text-${id}.json`,
      content: Buffer.from(JSON.stringify(text)),
      kept: names.words(readAs),
      removed: [removed],
    },
    { name: `text-${id}.txt`, content: Buffer.from(readable), kept: "the same, as plain text", removed: [] },
  ].filter(({ content }) => content.length > 0);
}
