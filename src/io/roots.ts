// Keeps reads inside given folders and S3 prefixes, which are called roots. Every access is checked when it is made,
// wherever its path came from.
import { lstatSync, realpathSync, statSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { InputError } from "../core/errors.js";
import { series } from "../core/format.js";
import type { Bytes, EpochMs } from "../core/units.js";
import type { Entry, File, Folder, Range } from "./entry.js";

export const S3_URL = /^s3[an]?:\//i;

/** Decides whether a location is inside the roots of one kind of storage. */
export interface Fence {
  holds(location: string): boolean;
  /**
   * Throws an `InputError` for a location outside the roots. The message does not reveal whether anything exists there.
   */
  check(location: string): void;
}

/** Throws an `InputError` for a root that is neither a local folder nor an S3 prefix. */
export function makeFences(roots: readonly string[]): { disk: Fence; s3: Fence } {
  const folders = roots.filter((root) => !S3_URL.test(root)).map(realFolder);
  const prefixes = roots.filter((root) => S3_URL.test(root)).map(s3Prefix);
  const allowed = series([...folders, ...prefixes], Infinity) || "none";
  const fence = (holds: Fence["holds"]): Fence => ({
    holds,
    check(location) {
      if (holds(location)) return;
      throw new InputError(`${location} is not a file or folder inside the roots that may be read: ${allowed}`);
    },
  });
  return { disk: fence((path) => isOnDiskIn(folders, path)), s3: fence((url) => isOnS3In(prefixes, url)) };
}

function realFolder(root: string): string {
  const real = orNull(() => statSync(root))?.isDirectory() && orNull(() => realpathSync.native(root));
  if (!real) throw new InputError(`${root} cannot be a root. Give a folder or an s3:// prefix.`);
  return join(real, sep);
}

function s3Prefix(root: string): string {
  if (!/^\w+:\/\/(?:arn:[\w:-]+accesspoint[:/])?[\w.-]+(?:\/|$)/.test(root))
    throw new InputError(`${root} is not of the form s3://bucket/prefix`);
  return asPrefix(root);
}

/** Adds a closing slash, so that `logs` does not count as a prefix of `logs-old`. */
const asPrefix = (url: string): string => url.replace(S3_URL, "s3:/") + (url.endsWith("/") ? "" : "/");

/** S3 takes `..` in a key literally, but other servers and proxies resolve it. */
function isOnS3In(prefixes: string[], url: string): boolean {
  return !url.split(/[/\\]/).includes("..") && prefixes.some((prefix) => asPrefix(url).startsWith(prefix));
}

/**
 * Whether a path is inside one of the folders. A path that does not exist is judged by its nearest folder that does. A
 * pipe or a device is always refused, because reading it could block for ever.
 */
function isOnDiskIn(folders: string[], path: string): boolean {
  let existing = path;
  let stats = orNull(() => statSync(existing));
  while (!stats && dirname(existing) !== existing) {
    existing = dirname(existing);
    stats = orNull(() => statSync(existing));
  }
  // Node's own `realpathSync` drops `link/..` as text; the system follows the link first.
  const real = (stats?.isFile() || stats?.isDirectory()) && orNull(() => realpathSync.native(existing));
  return real ? folders.some((folder) => (real + sep).startsWith(folder)) : false;
}

function orNull<T>(call: () => T): T | null {
  try {
    return call();
  } catch {
    return null;
  }
}

/** Wraps an entry so that nothing reached through it can be read outside the roots. */
export function restrictToFence(entry: Entry, fence: Fence): Entry {
  return entry.kind === "file" ? new FencedFile(entry, fence) : fencedFolder(entry, fence);
}

/** This is a class to save memory, since a table's listing makes 100,000 of them. */
class FencedFile implements File {
  readonly kind = "file";
  readonly name: string;
  readonly location: string;
  readonly localPath: string | undefined;
  readonly #file: File;
  readonly #fence: Fence;
  readonly #isListed: boolean;
  #isHeld: boolean | undefined;

  /** `isListed` says that the file came from the listing of a folder that was already checked. */
  constructor(file: File, fence: Fence, isListed = false) {
    this.name = file.name;
    this.location = file.location;
    this.localPath = file.localPath;
    this.#file = file;
    this.#fence = fence;
    this.#isListed = isListed;
  }

  get size(): Bytes | null {
    return this.#ifHeld()?.size ?? null;
  }

  get modified(): EpochMs | null {
    return this.#ifHeld()?.modified ?? null;
  }

  async read(range?: Range): Promise<Buffer> {
    this.#fence.check(this.location);
    return this.#file.read(range);
  }

  async *stream(range?: Range): AsyncIterable<Buffer> {
    this.#fence.check(this.location);
    yield* this.#file.stream(range);
  }

  /**
   * The file, if it is inside the roots. A listed file that is not a link is inside whenever its folder is, which saves
   * resolving its path with a system call for each part.
   */
  #ifHeld(): File | null {
    const { localPath } = this;
    this.#isHeld ??=
      (this.#isListed && localPath !== undefined && orNull(() => lstatSync(localPath).isFile())) ||
      this.#fence.holds(this.location);
    return this.#isHeld ? this.#file : null;
  }
}

function fencedFolder(folder: Folder, fence: Fence): Folder {
  const { kind, name, location, remote, isLink } = folder;
  return {
    kind,
    name,
    location,
    remote,
    isLink,
    async list() {
      fence.check(location);
      return (await folder.list()).map((child) =>
        child.kind === "file" ? new FencedFile(child, fence, true) : fencedFolder(child, fence),
      );
    },
    async *walk(options) {
      fence.check(location);
      for await (const batch of folder.walk(options)) {
        yield batch.map(({ path, file }) => ({ path, file: new FencedFile(file, fence, true) }));
      }
    },
    file: (path) => new FencedFile(folder.file(path), fence),
    folder: (path) => fencedFolder(folder.folder(path), fence),
    parent() {
      const parent = folder.parent();
      return parent && fence.holds(parent.location) ? fencedFolder(parent, fence) : null;
    },
  };
}
