// A general-purpose bucket lists its keys in order. A directory bucket, and some other servers, list them in any order.
import { compareText } from "../../core/collections.js";
import { InputError } from "../../core/errors.js";
import type { Walked } from "../entry.js";

/** After this many keys in order, the listing is taken to be sorted. A full page has a thousand. */
const PROOF_OF_ORDER = 100;

/**
 * Passes on the pages of a listing so that the files of each folder come together. Pages are held back until the
 * listing has proved to be in order. One that is not is held to its end, and then sorted.
 */
export class KeyOrder {
  #held: Walked[] = [];
  #mayBeOrdered: boolean;
  #keysInOrder = 0;
  #lastKey = "";
  #folder = "";
  readonly #foldersLeft = new Set<string>();

  constructor(
    readonly location: string,
    isDirectoryBucket: boolean,
  ) {
    this.#mayBeOrdered = !isDirectoryBucket;
  }

  get isOrdered(): boolean {
    return this.#mayBeOrdered && this.#keysInOrder >= PROOF_OF_ORDER;
  }

  /** Takes all the keys of a page and the files wanted from it. Gives the files that can be passed on now. */
  add(keys: string[], files: Walked[]): Walked[] {
    if (!this.isOrdered) for (const key of keys) this.#noteKey(key);
    for (const file of files) this.#held.push(file);
    if (!this.isOrdered) return [];
    for (const { path } of this.#held) this.#enter(path.slice(0, path.lastIndexOf("/") + 1));
    return this.#held.splice(0);
  }

  /** The files that are still held. */
  finish(): Walked[] {
    return this.#held.sort((a, b) => compareText(a.path, b.path));
  }

  #noteKey(key: string): void {
    this.#mayBeOrdered &&= compareText(this.#lastKey, key) <= 0;
    this.#keysInOrder++;
    this.#lastKey = key;
  }

  /**
   * Notes that the listing has reached a folder. It throws if that folder was already passed on, because the folder
   * would then seem to have lost files.
   */
  #enter(folder: string): void {
    if (folder === this.#folder) return;
    for (let left = this.#folder; !folder.startsWith(left); left = left.replace(/[^/]*\/$/, "")) {
      this.#foldersLeft.add(left);
    }
    this.#folder = folder;
    if (!this.#foldersLeft.has(folder)) return;
    throw new InputError(
      `${this.location}: the server began to list its keys in order, and then did not. Save \`aws s3 ls --recursive\` to a file and give that.`,
    );
  }
}
