// Reads `hoodie.properties`, and decides whether it is damaged.
import { crc32 } from "node:zlib";
import { parseLines } from "dot-properties";
import { noteSecretSettings } from "../../core/known-secrets.js";
import { MIB } from "../../core/units.js";
import type { File, Folder } from "../../io/entry.js";
import { decodeText } from "../../io/text.js";
import { CHECKSUM, lacksCertainKey, lacksChecksum, lacksLayout, VERSION } from "./certain-keys.js";
import type { TableProperties } from "./model.js";
import type { Reader } from "./reader.js";
import { parseInstantName } from "./timeline.js";

export const PROPERTIES_FILE = "hoodie.properties";
const NEWEST_KNOWN_VERSION = 9;
/** The limit is generous because a real file can hold the table's schema, which is its largest part. */
const MOST_BYTES = 16 * MIB;

interface Parsed {
  values: Map<string, string>;
  header: string[];
  fault: string | null;
  /** Storage refused or failed to give the file, which says nothing of what is in it. */
  isUnread?: boolean;
  /** Hudi ends every line that it writes, the last one too. */
  endsMidLine?: boolean;
  /** It has Hudi's heading and no space before `=`. The copy in a bundle has such spaces, and never a last line end. */
  isInHudisForm?: boolean;
}

/** Like Hudi's readers, this takes the backup when the main file is missing or damaged. */
export async function readProperties(hoodie: Folder, reader: Reader): Promise<TableProperties> {
  const files = await reader.files(hoodie);
  const [mainFile, backupFile] = [PROPERTIES_FILE, `${PROPERTIES_FILE}.backup`].map((name) =>
    files.find((file) => file.name === name),
  );
  const main = await parse(mainFile, reader);
  // Completion times in the names show a listing or a copy of `.hoodie/timeline` alone, which never has properties.
  if (!mainFile && files.some(({ name }) => parseInstantName(name)?.completionTime)) main.fault = null;
  const backup = await parse(backupFile, reader);
  const isBackupSound = !backup.fault && backup.values.size > 0;
  if (isBackupSound && isCutShort(main, backup)) main.fault ??= "is cut short";
  const { values, header } = isBackupSound && (main.fault || main.isUnread) ? backup : main;
  noteSecretSettings(values);
  const source = values.size === 0 ? "none" : values === main.values ? "main" : "backup";
  const names = (...keys: string[]): string[] =>
    namesIn(keys.map((key) => values.get(`hoodie.table.${key}`)).find(Boolean));
  const isSound = source === "backup" || (source === "main" && !main.fault);
  const properties: TableProperties = {
    source,
    fault: main.fault,
    isUnread: main.isUnread ?? false,
    hasBackup: backupFile !== undefined,
    signOfLoss: source === "main" && !main.fault && !isBackupSound ? findSignOfLoss(main) : null,
    values,
    name: values.get("hoodie.table.name") || null,
    ...(isSound ? declaredShape(values) : await inferShape(hoodie, values, reader)),
    recordKeyFields: names("recordkey.fields"),
    // From version 8 a custom key generator adds `:SIMPLE` or `:TIMESTAMP` to each.
    partitionFields: names("partition.fields").map((field) => field.replace(/:[A-Z]+$/, "")),
    orderingFields: names("ordering.fields", "precombine.field"),
    metadataPartitions: names("metadata.partitions"),
    header,
  };
  for (const doubt of doubtsAbout(properties)) reader.warn(`${hoodie.file(PROPERTIES_FILE).location} ${doubt}`);
  return properties;
}

export function timelineFolder(hoodie: Folder, { layout, values }: Pick<TableProperties, "layout" | "values">): Folder {
  return layout === 2 ? hoodie.folder(pathInsideTable(values.get("hoodie.timeline.path")) ?? "timeline") : hoodie;
}

export function archiveFolder(hoodie: Folder, properties: TableProperties): Folder {
  const { layout, values, source } = properties;
  if (layout === 2) {
    return timelineFolder(hoodie, properties).folder(
      pathInsideTable(values.get("hoodie.timeline.history.path")) ?? "history",
    );
  }
  // Up to 0.8, no folder meant `.hoodie` itself.
  const folder =
    pathInsideTable(values.get("hoodie.archivelog.folder")) ??
    (source === "none" || (properties.version ?? 0) > 1 ? "archived" : null);
  return folder ? hoodie.folder(folder) : hoodie;
}

/** Returns the path unless it has a `..`, so that a table's properties cannot lead the reader out of the table. */
const pathInsideTable = (path: string | undefined): string | null =>
  path && !path.split(/[/\\]/).includes("..") ? path : null;

const namesIn = (list = ""): string[] =>
  list
    .split(",")
    .map((name) => name.trim())
    .filter(Boolean);

async function parse(file: File | undefined, reader: Reader): Promise<Parsed> {
  const parsed: Parsed = { values: new Map(), header: [], fault: null };
  if (!file) return { ...parsed, fault: reader.hasContent ? "is missing" : "is not in the listing" };
  if (file.size === 0) return { ...parsed, fault: "is empty" };
  if (!reader.hasContent) return parsed;
  const text = await reader.attempt(file, propertiesText);
  if (text === null) return { ...parsed, isUnread: true };
  for (const line of parseLines(text)) {
    if (typeof line !== "string") parsed.values.set(line[0] ?? "", line[1] ?? "");
    else if (line !== "" && parsed.values.size === 0) parsed.header.push(line);
  }
  const fault = text.includes("\0") ? "holds zero bytes in place of text" : findFault(parsed);
  const isInHudisForm = parsed.header.length > 0 && !/^[\w.]+ =/m.test(text);
  return { ...parsed, fault, isInHudisForm, endsMidLine: !/[\r\n]$/.test(text) };
}

/**
 * The checksum covers only the table's name, so a file that lost its end can pass it. Hudi writes the backup just before
 * it rewrites the main file, with the keys in the same order, so the end of the backup shows what is lost.
 */
function isCutShort({ values, endsMidLine }: Parsed, backup: Parsed): boolean {
  if (values.size === 0) return false;
  const [lastKey = "", lastValue] = [...values].at(-1) ?? [];
  const whole = backup.values.get(lastKey);
  if (endsMidLine && whole !== lastValue) return true;
  // An upgrade or a downgrade removes keys on purpose.
  const isSameVersion = !values.has(VERSION) || values.get(VERSION) === backup.values.get(VERSION);
  const keys = [...backup.values.keys()];
  return isSameVersion && !values.has(keys.at(-1) ?? "");
}

function findFault({ values, header }: Parsed): string | null {
  const name = values.get("hoodie.table.name");
  if (!name) return "has no table name";
  const checksum = values.get(CHECKSUM);
  const expected = crc32(`${values.get("hoodie.database.name") ?? ""}.${name}`);
  if (checksum !== undefined && Number(checksum) !== expected) return "has a checksum that does not match";
  return lacksCertainKey(values, header) ? "is cut short" : null;
}

/** What a cut would leave behind, but an edit by hand would too. People delete the checksum to rename a table. */
function findSignOfLoss({ values, header, endsMidLine, isInHudisForm }: Parsed): string | null {
  if (endsMidLine && isInHudisForm) return "ends in the middle of a line";
  if (lacksChecksum(values, header)) return "has no checksum";
  return lacksLayout(values, header) ? "lacks the timeline layout that tables have had since Hudi 0.5.1" : null;
}

type Shape = Pick<TableProperties, "type" | "version" | "layout">;

function declaredShape(values: Map<string, string>): Shape {
  const version = Number(values.get(VERSION) ?? 0);
  const layout = Number(values.get("hoodie.timeline.layout.version") ?? (version >= 8 ? 2 : 0));
  return {
    type: values.get("hoodie.table.type")?.trim() === "MERGE_ON_READ" ? "MERGE_ON_READ" : "COPY_ON_WRITE",
    version: Number.isInteger(version) ? version : null,
    layout: layout >= 2 ? 2 : layout === 0 ? 0 : 1,
  };
}

/** With no sound properties, the names of the timeline's files show the layout and, mostly, the type. */
async function inferShape(hoodie: Folder, values: Map<string, string>, reader: Reader): Promise<Shape> {
  const inTimeline = await reader.files(hoodie.folder("timeline"));
  const files = inTimeline.length > 0 ? inTimeline : await reader.files(hoodie);
  const actions = new Set(files.map((file) => parseInstantName(file.name)?.action));
  const isMergeOnRead = actions.has("deltacommit") || actions.has("compaction");
  const shown = isMergeOnRead ? "MERGE_ON_READ" : actions.has("commit") ? "COPY_ON_WRITE" : null;
  return {
    type: values.has("hoodie.table.type") ? declaredShape(values).type : shown,
    version: values.has(VERSION) ? declaredShape(values).version : null,
    layout: inTimeline.length > 0 ? 2 : 1,
  };
}

function* doubtsAbout({ fault, source, version, values, signOfLoss }: TableProperties): Iterable<string> {
  if (signOfLoss) yield `${signOfLoss}, so it was cut short or edited by hand`;
  if (fault) yield source === "backup" ? `${fault}; its backup was read instead` : fault;
  if (version !== null && version > NEWEST_KNOWN_VERSION) {
    yield `declares table version ${version}, which is read as far as it is like version ${NEWEST_KNOWN_VERSION}`;
  }
  const format = values.get("hoodie.table.format") ?? "native";
  if (format.toLowerCase() !== "native") yield `declares the table format ${format}; only Hudi's own timeline is read`;
}

export async function propertiesText(file: File): Promise<string> {
  return decodeText(await file.read({ start: 0, end: MOST_BYTES }));
}
