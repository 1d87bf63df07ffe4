// Finds the `.hoodie` folder in whatever the user gave.
import { InputError } from "../../core/errors.js";
import { series } from "../../core/format.js";
import type { Entry, Folder } from "../../io/entry.js";
import { PROPERTIES_FILE } from "./properties.js";
import type { Reader } from "./reader.js";
import { parseInstantName } from "./timeline.js";

const HOODIE = ".hoodie";
/** An archive or a listing often starts well above its table. */
const MOST_FOLDERS_SEARCHED = 200;
const MOST_FOLDERS_SEARCHED_REMOTELY = 20;
const CLUTTER = /^(?:__MACOSX|\.DS_Store|\._.*|.*_\$folder\$)$/;

export interface TableLocation {
  root: Folder | null;
  hoodie: Folder;
}

/** The table that this folder is, or the table below it if each folder on the way holds nothing else. */
export async function soleTableIn(start: Folder, reader: Reader): Promise<TableLocation | null> {
  let folder = start;
  for (let depth = 0; depth < MOST_FOLDERS_SEARCHED_REMOTELY; depth++) {
    const place = await tableAt(folder, reader);
    if (place) return place;
    const [only, another] = await listWithoutClutter(folder, reader);
    if (only?.kind !== "folder" || another) break;
    folder = only;
  }
  return null;
}

/** The one table at or below a folder. */
export async function findTable(start: Folder, reader: Reader): Promise<TableLocation> {
  const found: TableLocation[] = [];
  const queue = [start];
  const most = start.remote ? MOST_FOLDERS_SEARCHED_REMOTELY : MOST_FOLDERS_SEARCHED;
  for (const folder of queue) {
    const place = await tableAt(folder, reader);
    if (place) found.push(place);
    else
      for (const child of await listWithoutClutter(folder, reader))
        if (child.kind === "folder" && queue.length < most) queue.push(child);
  }
  const [place, another] = found;
  if (!place) {
    throw new InputError(
      `${start.location}: no Hudi table here. Give the folder that holds ${HOODIE}, or a tar, zip or recursive listing of it.`,
    );
  }
  if (another) {
    const tables = series(found.map(({ root, hoodie }) => (root ?? hoodie).location));
    throw new InputError(`${start.location} holds more than one table: ${tables}. Give one of them.`);
  }
  return place;
}

async function tableAt(folder: Folder, reader: Reader): Promise<TableLocation | null> {
  if (folder.name === HOODIE)
    return (await reader.list(folder)).length > 0 ? { root: folder.parent(), hoodie: folder } : null;
  // `.hoodie` is tried first: the root of a table can take many requests to list.
  const hoodie = folder.folder(HOODIE);
  if ((await reader.list(hoodie)).length > 0) return { root: folder, hoodie };
  const parent = folder.parent();
  if (folder.name === "timeline" && parent?.name === HOODIE) return tableAt(parent, reader);
  return (await isHoodie(folder, reader)) ? { root: null, hoodie: folder } : null;
}

/**
 * Whether a folder is a copy of `.hoodie` under another name. A lone `hoodie.properties` among other files is not
 * enough.
 */
async function isHoodie(folder: Folder, reader: Reader): Promise<boolean> {
  const entries = await reader.list(folder);
  const names = new Set(entries.map(({ name }) => name));
  const inTimeline = names.has("timeline") ? await reader.list(folder.folder("timeline")) : [];
  if ([entries, inTimeline].some((listed) => listed.some(({ name }) => parseInstantName(name)))) return true;
  return names.has(PROPERTIES_FILE) && ["timeline", "archived", ".aux", ".temp"].some((name) => names.has(name));
}

async function listWithoutClutter(folder: Folder, reader: Reader): Promise<Entry[]> {
  return (await reader.list(folder)).filter(({ name }) => !CLUTTER.test(name));
}
