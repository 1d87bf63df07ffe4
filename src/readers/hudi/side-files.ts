// The folders of `.hoodie` beside the timeline: markers, heartbeats and the schema history.
import { compareText, groupBy, maxBy } from "../../core/collections.js";
import { asListOfFields } from "../../core/json.js";
import { MIB } from "../../core/units.js";
import type { File, Folder, Walked } from "../../io/entry.js";
import { readWhole } from "../../io/memory.js";
import type { Heartbeat, Markers, SchemaVersion } from "./model.js";
import type { Reader } from "./reader.js";
import { parseExactly, readRecord } from "./records.js";
import { isCompleted, parseInstants } from "./timeline.js";

const MARKER = /^(.+)\.marker\.([A-Z]+)$/;
const SERVER_FILE = /^\d+\/MARKERS(?:\d+|\.type)$/;
/**
 * The limit for one `MARKERS` file. A write spreads its markers over 20 of them, and one of this size names half a
 * million files.
 */
const LARGEST_LIST = 64 * MIB;

export async function readMarkers(hoodie: Folder, reader: Reader): Promise<Markers[]> {
  const found: Walked[] = [];
  for await (const batch of hoodie.folder(".temp").walk()) {
    for (const walked of batch) if (/^\d+\//.test(walked.path) && !walked.path.endsWith(".crc")) found.push(walked);
  }
  const byInstant = [...groupBy(found, ({ path }) => path.slice(0, path.indexOf("/")))];
  const markers = await reader.map(byInstant, ([time, files]) => readInstantMarkers(time, files, reader));
  return markers.sort((a, b) => compareText(a.time, b.time));
}

async function readInstantMarkers(time: string, files: Walked[], reader: Reader): Promise<Markers> {
  const served = files.filter(({ path }) => SERVER_FILE.test(path));
  const lists = await reader.map(
    served.filter(({ path }) => !path.endsWith(".type")),
    ({ file }) => reader.attempt(file, markerLines),
  );
  const names = [...files.map(({ path }) => path.slice(time.length + 1)), ...lists.flatMap((lines) => lines ?? [])];
  const marked = names.flatMap((name) => {
    const [, path, type] = MARKER.exec(name) ?? [];
    return path && type ? [{ path: path.replace(/^\//, ""), type }] : [];
  });
  return {
    time,
    mechanism: served.length > 0 ? "timeline-server" : "direct",
    files: lists.includes(null) ? null : marked,
    modified: maxBy(files, ({ file }) => file.modified ?? 0)?.file.modified ?? null,
  };
}

export async function markerLines(file: File): Promise<string[]> {
  return String(await readWhole(file, LARGEST_LIST)).match(/[^\r\n]+/g) ?? [];
}

export async function readHeartbeats(hoodie: Folder, reader: Reader): Promise<Heartbeat[]> {
  const files = await reader.files(hoodie.folder(".heartbeat"));
  return files
    .filter(({ name }) => /^\d+$/.test(name))
    .map(({ name, modified }) => ({ time: name, lastBeat: modified }));
}

/** Each schema commit holds the whole history, so the newest is enough. */
export async function readSchemaHistory(hoodie: Folder, reader: Reader): Promise<SchemaVersion[]> {
  const newest = parseInstants(await reader.files(hoodie.folder(".schema"))).findLast(isCompleted)?.files.completed;
  if (!newest) return [];
  // A version's id is an instant time written as a number, of 17 digits.
  const history = await reader.attempt(newest, (file) => readRecord(file, reader.avro, parseExactly));
  return asListOfFields(history?.schemas)
    .map((schema) => ({ time: String(schema.version_id), schema }))
    .sort((a, b) => compareText(a.time, b.time));
}
