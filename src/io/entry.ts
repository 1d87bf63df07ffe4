// `File` and `Folder`, through which all input is read, wherever it is stored.
import { InputError } from "../core/errors.js";
import type { Bytes, EpochMs } from "../core/units.js";

/** From byte `start` up to, but not including, `end`. */
export interface Range {
  start: Bytes;
  end: Bytes;
}

/** A file on disk, on S3, in an archive or on stdin. Nothing here can write. */
export interface File {
  readonly kind: "file";
  readonly name: string;
  /** The path or URL to show to the user. */
  readonly location: string;
  /** `null` for a pipe, for a file that has vanished, and for a handle that no listing gave. */
  readonly size: Bytes | null;
  readonly modified: EpochMs | null;
  /** Set for a regular file on this machine. */
  readonly localPath?: string;
  /** Rejects with a `NotFoundError` when the file is not there. */
  read(range?: Range): Promise<Buffer>;
  /** The stored bytes. A chunk is valid only until the next one is asked for: copy what you keep. */
  stream(range?: Range): AsyncIterable<Buffer>;
}

export interface Folder {
  readonly kind: "folder";
  readonly name: string;
  readonly location: string;
  /** Whether each call costs a network round trip. */
  readonly remote: boolean;
  /** Set when a listing reached it through a symbolic link, which can lead in a circle. */
  readonly isLink?: boolean;
  /** The direct children, by name. Empty when the folder is not there. */
  list(): Promise<Entry[]>;
  /** Every file below, in batches. On S3 this costs one request for each 1,000 files, however many folders hold them. */
  walk(options?: WalkOptions): AsyncIterable<Walked[]>;
  /** A handle on a path below, with `/` between its parts. Makes no request. */
  file(path: string): File;
  folder(path: string): Folder;
  /** `null` at the top of a file system, bucket or archive. */
  parent(): Folder | null;
}

export interface WalkOptions {
  /** A direct child folder to leave out. */
  skip?: string;
}

export interface Walked {
  /** Relative to the folder walked, with `/` between its parts. */
  path: string;
  file: File;
}

export type Entry = File | Folder;

export class NotFoundError extends InputError {
  override name = "NotFoundError";
}

/** Thrown by a stream after the last byte that could be decoded. What came before it is good. */
export class CutOffError extends InputError {
  override name = "CutOffError";
}
