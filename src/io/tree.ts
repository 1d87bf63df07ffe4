import { compareText } from "../core/collections.js";
import { InputError } from "../core/errors.js";
import { number } from "../core/format.js";
import { lastPathPart } from "../core/json.js";
import { type Entry, type File, type Folder, NotFoundError, type Walked, type WalkOptions } from "./entry.js";
import { sequentialFile } from "./memory.js";

const DEEPEST = 100;
/** Each folder takes about 600 bytes of memory. */
const MOST_FOLDERS = 1_000_000;

/** A folder made of files that are already known, such as the entries of an archive. */
export function folderFromFiles(
  location: string,
  files: Iterable<Walked>,
  emptyFolders: Iterable<string> = [],
): Folder {
  const root = new TreeFolder(location, lastPathPart(location), null);
  let folders = 0;
  const make = (parts: string[]): TreeFolder =>
    root.make(parts, () => {
      if (++folders <= MOST_FOLDERS && parts.length <= DEEPEST) return;
      throw new InputError(
        `${location} has more than ${number(MOST_FOLDERS)} folders, or ${DEEPEST} levels of them. Give a part of it.`,
      );
    });
  for (const path of emptyFolders) make(splitPath(path));
  for (const { path, file } of files) {
    const parts = splitPath(path);
    const name = parts.pop();
    if (name) make(parts).files.set(name, file);
  }
  return root;
}

/** Whether a folder is one of `treeOf`, which has no place of its own in storage. */
export const isInMemoryFolder = (folder: Folder): boolean => folder instanceof TreeFolder;

const splitPath = (path: string): string[] => path.split("/").filter((part) => part !== "" && part !== ".");

class TreeFolder implements Folder {
  readonly kind = "folder";
  readonly remote = false;
  readonly files = new Map<string, File>();
  readonly #folders = new Map<string, TreeFolder>();
  readonly #parent: TreeFolder | null;

  constructor(
    readonly location: string,
    readonly name: string,
    parent: TreeFolder | null,
  ) {
    this.#parent = parent;
  }

  make(parts: string[], onNew: () => void): TreeFolder {
    return parts.reduce((folder: TreeFolder, name) => {
      if (!folder.#folders.has(name)) onNew();
      const child = folder.#child(name);
      folder.#folders.set(name, child);
      return child;
    }, this);
  }

  async list(): Promise<Entry[]> {
    return [...this.files.values(), ...this.#folders.values()].sort((a, b) => compareText(a.name, b.name));
  }

  async *walk({ skip }: WalkOptions = {}): AsyncIterable<Walked[]> {
    const pending: [string, TreeFolder][] = [["", this]];
    for (const [prefix, folder] of pending) {
      if (folder.files.size > 0) yield byName(folder.files).map(([name, file]) => ({ path: prefix + name, file }));
      for (const [name, child] of byName(folder.#folders)) {
        if (prefix + name !== skip) pending.push([`${prefix}${name}/`, child]);
      }
    }
  }

  file(path: string): File {
    const parts = splitPath(path);
    const name = parts.pop() ?? "";
    const location = `${this.location}/${path}`;
    const absent = (): never => {
      throw new NotFoundError(`${location}: no such file`);
    };
    const found = this.folder(parts.join("/")).files.get(name);
    return found ?? sequentialFile({ name, location, size: null, modified: null }, absent);
  }

  folder(path: string): TreeFolder {
    return splitPath(path).reduce((folder: TreeFolder, name) => folder.#child(name), this);
  }

  parent(): Folder | null {
    return this.#parent;
  }

  #child(name: string): TreeFolder {
    return this.#folders.get(name) ?? new TreeFolder(`${this.location}/${name}`, name, this);
  }
}

/** An archive or a saved listing can name its files in any order. */
const byName = <T>(entries: Map<string, T>): [string, T][] => [...entries].sort(([a], [b]) => compareText(a, b));
