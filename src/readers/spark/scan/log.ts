import { type Bytes, MIB } from "../../../core/units.js";
import { codecOf, decode } from "../../../io/decode.js";
import { CutOffError, type File } from "../../../io/entry.js";
import { type OpenOptions, progressOf } from "../../../io/open.js";
import type { EventLog } from "../layout.js";
import type { Digest } from "./digest.js";
import { scanOffThread } from "./off-thread.js";
import { Scanner } from "./scanner.js";
import { TAPE_LENGTH, Tape } from "./tape.js";

/** A log that is smaller than this is scanned in less time than a thread takes to start. */
const OFF_THREAD_FROM: Bytes = 64 * MIB;

/** The digest is valid only during the call. With a file's last comes whether its compressed stream broke off. */
type Take = (digest: Digest, isStreamCut: boolean) => void;

/** Scans each part of a log, in order. A second core unpacks a large log if it is compressed, and else scans it. */
export async function scanLog(log: EventLog, options: OpenOptions, take: Take): Promise<void> {
  const onRead = progressOf(options, log.size);
  const paths = (log.size ?? 0) >= OFF_THREAD_FROM ? await plainPathsOf(log.parts) : null;
  if (!paths) return scanHere(log, onRead, take);
  for await (const digest of scanOffThread(paths)) {
    onRead(digest.bytes);
    take(digest, false);
  }
}

async function plainPathsOf(parts: File[]): Promise<string[] | null> {
  const paths: string[] = [];
  for (const part of parts) {
    if (part.localPath === undefined || (await codecOf(part))) return null;
    paths.push(part.localPath);
  }
  return paths;
}

async function scanHere({ parts, size }: EventLog, onRead: (length: Bytes) => void, take: Take): Promise<void> {
  const numbers = new Float64Array(TAPE_LENGTH);
  let isStreamCut = false;
  const tape = new Tape(numbers, (digest) => {
    take(digest, isStreamCut);
    return numbers;
  });
  const scanner = new Scanner(tape, size ?? 0);
  for (const part of parts) {
    isStreamCut = false;
    try {
      for await (const chunk of decode(part, onRead)) scanner.push(chunk);
    } catch (error) {
      if (!(error instanceof CutOffError)) throw error;
      isStreamCut = true;
    }
    scanner.endFile();
  }
}
