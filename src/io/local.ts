// Files and folders on local disk. The calls are synchronous because a table is many small files, and a round trip
// through Node's thread pool costs more than reading one of them.
import { closeSync, type Dirent, openSync, readdirSync, readFileSync, type Stats, statSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import { compareText } from "../core/collections.js";
import { describeError, InputError } from "../core/errors.js";
import type { Bytes, EpochMs } from "../core/units.js";
import {
  type Entry,
  type File,
  type Folder,
  NotFoundError,
  type Range,
  type Walked,
  type WalkOptions,
} from "./entry.js";
import { readChunks, readRange } from "./read-ahead.js";

export class LocalFile implements File {
  readonly kind = "file";
  #stats: Pick<File, "size" | "modified"> | undefined;

  constructor(
    readonly location: string,
    readonly name: string = basename(location),
  ) {}

  get localPath(): string {
    return this.location;
  }

  get size(): Bytes | null {
    return this.#stat().size;
  }

  get modified(): EpochMs | null {
    return this.#stat().modified;
  }

  async read(range?: Range): Promise<Buffer> {
    return withFileErrors(this.location, () => (range ? readRange(this.location, range) : readFileSync(this.location)));
  }

  async *stream({ start, end }: Range = { start: 0, end: Infinity }): AsyncIterable<Buffer> {
    const descriptor = withFileErrors(this.location, () => openSync(this.location, "r"));
    try {
      yield* readChunks(descriptor, { start, end });
    } catch (error) {
      throw explainFileError(this.location, error);
    } finally {
      closeSync(descriptor);
    }
  }

  #stat(): Pick<File, "size" | "modified"> {
    if (!this.#stats) {
      const stats = statOrNull(this.location);
      this.#stats = { size: stats?.size ?? null, modified: stats && Math.floor(stats.mtimeMs) };
    }
    return this.#stats;
  }
}

export class LocalFolder implements Folder {
  readonly kind = "folder";
  readonly remote = false;

  constructor(
    readonly location: string,
    readonly name: string = basename(resolve(location)),
    readonly isLink: boolean = false,
  ) {}

  async list(): Promise<Entry[]> {
    return this.#children().map((child) => this.#entryOf(child));
  }

  async *walk({ skip }: WalkOptions = {}): AsyncIterable<Walked[]> {
    const pending: [string, LocalFolder][] = [["", this]];
    for (let next = pending.pop(); next; next = pending.pop()) {
      const [prefix, folder] = next;
      const files: Walked[] = [];
      const folders: typeof pending = [];
      for (const child of folder.#children()) {
        const entry = folder.#entryOf(child);
        const path = prefix + entry.name;
        if (entry.kind === "file") files.push({ path, file: entry });
        // A link to a folder is not followed: it can lead in a circle.
        else if (path !== skip && !entry.isLink) folders.push([`${path}/`, entry]);
      }
      for (const below of folders.reverse()) pending.push(below);
      if (files.length > 0) yield files;
    }
  }

  file(path: string): File {
    return new LocalFile(join(this.location, path));
  }

  folder(path: string): Folder {
    return new LocalFolder(join(this.location, path));
  }

  parent(): Folder | null {
    const absolute = resolve(this.location);
    return dirname(absolute) === absolute ? null : new LocalFolder(join(this.location, ".."));
  }

  #children(): Dirent[] {
    try {
      return readdirSync(this.location, { withFileTypes: true })
        .filter((child) => child.isFile() || child.isDirectory() || child.isSymbolicLink())
        .sort((a, b) => compareText(a.name, b.name));
    } catch (error) {
      if (isAbsence(error)) return [];
      throw explainFileError(this.location, error);
    }
  }

  #entryOf(child: Dirent): LocalFile | LocalFolder {
    const path = this.location.endsWith(sep) ? this.location + child.name : this.location + sep + child.name;
    const isFolder = child.isSymbolicLink() ? statOrNull(path)?.isDirectory() : child.isDirectory();
    return isFolder ? new LocalFolder(path, child.name, child.isSymbolicLink()) : new LocalFile(path, child.name);
  }
}

export function statOrNull(path: string): Stats | null {
  try {
    return statSync(path, { throwIfNoEntry: false }) ?? null;
  } catch (error) {
    if (isAbsence(error)) return null;
    throw explainFileError(path, error);
  }
}

function withFileErrors<T>(path: string, call: () => T): T {
  try {
    return call();
  } catch (error) {
    throw explainFileError(path, error);
  }
}

const errorCode = (error: unknown): string | undefined => (error as NodeJS.ErrnoException).code;
const isAbsence = (error: unknown): boolean => ["ENOENT", "ENOTDIR", "ELOOP"].includes(errorCode(error) ?? "");

export function explainFileError(path: string, error: unknown): InputError {
  if (isAbsence(error)) return new NotFoundError(`${path}: no such file`);
  if (errorCode(error) === "EACCES")
    return new InputError(`${path}: permission denied. Run as a user who may read it.`);
  return new InputError(`${path}: ${describeError(error)}`);
}
