import { InputError } from "../../core/errors.js";
import { number, size } from "../../core/format.js";
import { lastPathPart } from "../../core/json.js";
import { type Bytes, type EpochMs, GIB } from "../../core/units.js";
import type { File } from "../entry.js";
import type { FileFacts } from "../memory.js";

export const MOST_ENTRIES = 2_000_000;
/** Linux allows no longer path, and S3 a quarter of it. */
const LONGEST_PATH = 4096;
const MOST_UNPACKED: Bytes = 200 * GIB;

/** What macOS adds to an archive. */
export const isMacOsMetadata = (path: string): boolean => /(^|\/)(__MACOSX\/|\._|\.DS_Store$)/.test(path);

/**
 * Returns a function to call for each entry of one archive. It describes the entry, and throws once the archive passes
 * a limit.
 */
export function entryCounter(archive: File): (path: string, bytes: Bytes, modified: EpochMs | null) => FileFacts {
  let entries = 0;
  let unpacked = 0;
  return (path, bytes, modified) => {
    unpacked += bytes;
    if (++entries > MOST_ENTRIES || unpacked > MOST_UNPACKED) throw tooManyFiles(archive);
    if (path.length > LONGEST_PATH) throw archiveTooLarge(archive, `${number(LONGEST_PATH)} characters in one path`);
    const location = `${archive.location}/${path.replace(/^\.?\//, "")}`;
    return { name: lastPathPart(path), location, size: bytes, modified };
  };
}

export function archiveTooLarge(archive: File, limit: string): InputError {
  return new InputError(`${archive.location} holds more than ${limit}. Unpack it and pass the folder.`);
}

export const tooManyFiles = (archive: File): InputError =>
  archiveTooLarge(archive, `${number(MOST_ENTRIES)} files or ${size(MOST_UNPACKED)}`);
