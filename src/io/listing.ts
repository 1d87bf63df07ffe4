// Reads the listings that people paste into tickets: the output of `aws s3 ls`, `hdfs dfs -ls` and `ls -l`. Their times
// have no zone, and are read as UTC.

import { InputError } from "../core/errors.js";
import { lastPathPart } from "../core/json.js";
import { type Bytes, DAY, type EpochMs, KIB, MIB } from "../core/units.js";
import { decode, peek } from "./decode.js";
import type { File, Folder, Walked } from "./entry.js";
import { chunksInRange, concatChunks } from "./memory.js";
import { decodeText } from "./text.js";
import { folderFromFiles } from "./tree.js";

const SAMPLE_BYTES = 16 * KIB;
/** The largest listing that is read. It has room for over a million files. */
const MOST_BYTES = 200 * MIB;
const LONGEST_LINE = 4096;

const SIZE = String.raw`(\d+(?:[.,]\d+)?)(?: ?([KMGTP])(?:iB)?| Bytes?|B)?`;
const ISO_TIME = String.raw`\d{4}-\d\d-\d\d \d\d:\d\d(?::\d\d(?:\.\d+)?)?(?: [+-]\d{4})?`;
const LS_TIME = String.raw`(?:[A-Za-z]{3} {1,2}\d\d?|\d\d? [A-Za-z]{3}) {1,2}(?:\d\d?:\d\d(?::\d\d \d{4})?|\d{4})`;
/** A key may contain a space only after a slash. That tells a listing's line from a log line that has a process id. */
const AWS_FILE = new RegExp(`^(${ISO_TIME}) +${SIZE} ([^ /]+|[^ /]*/.*)$`);
const AWS_FOLDER = /^PRE (.+)$/;
/** The mode, and then links or replicas, owner and group: any of them can be blank on S3. */
const LONG_ENTRY = new RegExp(
  String.raw`^([-dl])[-rwxsStT]{9}\S? +(?:\S+ +){0,5}?${SIZE} +(${ISO_TIME}|${LS_TIME}) +(.+)$`,
);
const LS_FOLDER = /^(?![$#%] )(.+):$/;
const HEADING = /^(?:total \S+|Found \d+ items|.+:)$/;

interface Listed {
  path: string;
  isFolder: boolean;
  size: Bytes;
  time: string;
}

/** The folder that a file lists, or `null` if it is no listing. Its files have sizes and times, and no content. */
export async function openListing(file: File): Promise<Folder | null> {
  if (!isListing(decodeText(await peek(file, SAMPLE_BYTES)))) return null;
  const bytes = await concatChunks(chunksInRange(decode(file), { start: 0, end: MOST_BYTES + 1 }));
  if (bytes.length > MOST_BYTES)
    throw new InputError(`${file.location}: a listing of over 200 MiB is too large. List .hoodie alone.`);
  return parseListing(decodeText(bytes), file.location);
}

/** Prompts, titles and remarks may lie around a listing, but a log that quotes a few of its lines is not one. */
export function isListing(text: string): boolean {
  const lines = cleanLines(text).filter((line) => line !== "" && !HEADING.test(line));
  const entries = lines.filter((line) => parseEntry(line) !== null).length;
  return entries > 0 && entries * 2 >= lines.length;
}

export function parseListing(text: string, location: string): Folder {
  const timeOf = timeReader(text);
  const files: Walked[] = [];
  const folders: string[] = [];
  let heading = "";
  for (const line of cleanLines(text)) {
    const entry = parseEntry(line);
    if (!entry) {
      heading = LS_FOLDER.exec(line)?.[1] ?? heading;
      continue;
    }
    const isFullPath = entry.path.slice(0, -1).includes("/");
    const path = withinListing(isFullPath ? entry.path : `${heading}/${entry.path}`);
    if (entry.isFolder) folders.push(path);
    else files.push({ path, file: new ListedFile(path, entry.size, timeOf(entry.time)) });
  }
  return folderFromFiles(location, files, folders);
}

function cleanLines(text: string): string[] {
  return text.split("\n").map((line) =>
    line.length > LONGEST_LINE
      ? ""
      : line
          .replace(/^[>\s]+/, "")
          .replace(/[\t\xa0]/g, " ")
          .trimEnd(),
  );
}

function parseEntry(line: string): Listed | null {
  const aws = AWS_FILE.exec(line);
  if (aws) {
    const [, time = "", amount, unit, path = ""] = aws;
    return { path, isFolder: path.endsWith("/"), size: parseSize(amount, unit), time };
  }
  const long = LONG_ENTRY.exec(line);
  if (long) {
    const [, type, amount, unit, time = "", name = ""] = long;
    // `ls` quotes a name that a shell would split, such as `'city=paris'`.
    const path = (type === "l" ? (name.split(" -> ")[0] ?? name) : name).replace(/^'(.*)'$/, "$1");
    return { path, isFolder: type === "d", size: parseSize(amount, unit), time };
  }
  const path = AWS_FOLDER.exec(line)?.[1];
  return path ? { path, isFolder: true, size: 0, time: "" } : null;
}

/** Drops a URL's scheme, the quotes around a heading of `ls -R`, and the entries `.` and `..`. */
function withinListing(path: string): string {
  return path
    .replace(/^\w+:\/+/, "")
    .replace(/^'(.*)'\//, "$1/")
    .replace(/(?:^|\/)\.\.(?=\/|$)/g, "")
    .replace(/^\.?\//, "");
}

function parseSize(amount = "0", unit?: string): Bytes {
  return Math.round(Number(amount.replace(",", ".")) * KIB ** (unit ? "KMGTP".indexOf(unit) + 1 : 0));
}

/** `ls` leaves out the year of a recent file. Hudi's file names have dates, and the year is taken from the newest. */
function timeReader(text: string): (time: string) => EpochMs | null {
  let newest = "";
  for (const [date] of text.matchAll(/(?<!\d)2\d{3}[01]\d[0-3]\d(?=\d{6})/g)) if (date > newest) newest = date;
  const year = Number(newest.slice(0, 4));
  const latest = Date.UTC(year, Number(newest.slice(4, 6)) - 1, Number(newest.slice(6))) + 183 * DAY;
  return (time) => {
    if (/^\d{4}-/.test(time)) return Date.parse(/ [+-]\d{4}$/.test(time) ? time : `${time} UTC`) || null;
    if (/\d{4}$/.test(time)) return Date.parse(`${time} UTC`) || null;
    const candidates = [year + 1, year, year - 1].map((each) => Date.parse(`${time} ${each} UTC`));
    return (newest && candidates.find((candidate) => candidate <= latest)) || null;
  };
}

/** A file of which only the name, size and time are known. It is a class to save memory, since a listing can have millions. */
export class ListedFile implements File {
  readonly kind = "file";
  readonly name: string;

  constructor(
    readonly location: string,
    readonly size: Bytes,
    readonly modified: EpochMs | null,
  ) {
    this.name = lastPathPart(location);
  }

  async read(): Promise<never> {
    return this.stream();
  }

  stream(): never {
    throw new InputError(
      `${this.location}: a listing does not have its content. Give the table, or a tar or zip of it.`,
    );
  }
}
