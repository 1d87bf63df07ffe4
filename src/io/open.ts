// Turns a path or URL that the user gave into a `File` or a `Folder`.
import { createReadStream } from "node:fs";
import { InputError } from "../core/errors.js";
import type { Bytes } from "../core/units.js";
import { peek } from "./decode.js";
import { type Entry, NotFoundError } from "./entry.js";
import { downloadEventLog, HTTP_URL } from "./history-server.js";
import { LocalFile, LocalFolder, statOrNull } from "./local.js";
import { memoryFile } from "./memory.js";
import { pipeFile } from "./pipe.js";
import { makeFences, restrictToFence, S3_URL } from "./roots.js";

/** What every library call that reads input accepts. */
export interface OpenOptions {
  /** Called with the stored bytes read so far, and their total where it is known. */
  onProgress?: (done: number, total: number | null) => void;
  /**
   * Local folders and `s3://` prefixes. When they are given, nothing outside them can be read, and neither can stdin or
   * a pipe.
   */
  roots?: readonly string[] | undefined;
  /** Set by the calls that open a table's data files, so that a tar keeps those in memory too. */
  readsRows?: boolean;
  /** Inputs that are given as text. Each key is a location that opens as that text. */
  texts?: ReadonlyMap<string, string>;
}

/** An `onRead` for `decode`, which adds up the lengths and reports them as progress. */
export function progressReporter({ onProgress }: OpenOptions, total: Bytes | null): (length: Bytes) => void {
  let done: Bytes = 0;
  return (length) => {
    done += length;
    onProgress?.(done, total);
  };
}

/** Opens a local path, an `s3://`, `s3a://` or `s3n://` URL, an application on a History Server, or `-`. A tar or zip opens as a folder. */
export async function open(location: string, options: OpenOptions = {}): Promise<Entry> {
  try {
    return await openIfArchive(await locate(location, options), options);
  } catch (error) {
    const [, archive, path] = INSIDE_ARCHIVE.exec(location) ?? [];
    const inside =
      error instanceof NotFoundError && archive && path && (await findInArchive(await open(archive, options), path));
    if (!inside) throw error;
    return openIfArchive(inside, options);
  }
}

/**
 * Matches a path into an archive, such as `eventLogs.zip/application_1_2`, which picks one log of several. A History
 * Server's `logs` is a zip too.
 */
const INSIDE_ARCHIVE = /^(.+\.(?:zip|tgz|tar(?:\.\w+)?)|https?:.+\/logs)\/(.+)$/is;

async function findInArchive(archive: Entry, path: string): Promise<Entry | undefined> {
  let entry: Entry | undefined = archive;
  for (const name of path.split("/").filter(Boolean)) {
    entry = entry?.kind === "folder" ? (await entry.list()).find((child) => child.name === name) : undefined;
  }
  return entry;
}

async function locate(location: string, { roots, texts }: OpenOptions): Promise<Entry> {
  const text = texts?.get(location);
  if (text !== undefined) return memoryFile({ name: location, location, modified: null }, Buffer.from(text));
  if (location === "-") {
    if (roots) throw new InputError("stdin cannot be read here. Give a path inside the roots.");
    return pipeFile("stdin", process.stdin);
  }
  if (HTTP_URL.test(location)) {
    if (roots) throw new InputError("A URL cannot be read here. Download the log to a folder inside the roots.");
    return downloadEventLog(location);
  }
  const isOnS3 = S3_URL.test(location);
  const path = isOnS3 ? location : pathOnDisk(location);
  const fence = roots && makeFences(roots)[isOnS3 ? "s3" : "disk"];
  fence?.check(path);
  const entry = isOnS3 ? await (await import("./s3/entries.js")).locateOnS3(path) : locateOnDisk(path);
  return fence ? restrictToFence(entry, fence) : entry;
}

function pathOnDisk(location: string): string {
  const [, scheme, rest = ""] = /^([a-z][a-z\d+]+):\/(.*)$/is.exec(location) ?? [];
  if (!scheme) return location;
  if (scheme === "file") return `/${rest.replace(/^\/+/, "")}`;
  throw new InputError(
    `${location}: only local paths, S3 and a Spark History Server can be read. Copy it here and pass the copy.`,
  );
}

function locateOnDisk(path: string): Entry {
  const stats = statOrNull(path);
  if (!stats) throw new NotFoundError(`${path}: no such file or folder`);
  if (stats.isDirectory()) return new LocalFolder(path);
  return stats.isFile() ? new LocalFile(path) : pipeFile(path, createReadStream(path));
}

/** Opens a tar or zip as a folder, and returns anything else unchanged. */
export async function openIfArchive(entry: Entry, { readsRows = false }: OpenOptions = {}): Promise<Entry> {
  if (entry.kind === "folder") return entry;
  const start = (await peek(entry, 512)).toString("latin1");
  if (start.startsWith("PK\x03\x04")) return (await import("./archives/zip.js")).openZip(entry);
  if (start.startsWith("ustar", 257)) return (await import("./archives/tar.js")).openTar(entry, readsRows);
  return entry;
}
