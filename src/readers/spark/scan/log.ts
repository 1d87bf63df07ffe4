// Scans the files of a log in order: a small log on this thread, and a large one on threads of its own.
import { availableParallelism } from "node:os";
import { type Bytes, MIB } from "../../../core/units.js";
import { detectCodec } from "../../../io/decode.js";
import { CutOffError, type File } from "../../../io/entry.js";
import { explainFileError } from "../../../io/local.js";
import { type OpenOptions, progressReporter } from "../../../io/open.js";
import type { EventLog } from "../layout.js";
import type { Digest } from "./digest.js";
import { type Piece, piecesOf, utf8Content } from "./pieces.js";
import { Scanner } from "./scanner.js";
import { TAPE_LENGTH, Tape } from "./tape.js";
import { ScanThread } from "./thread.js";

/** A log with fewer stored bytes than these is scanned in less time than a thread takes to start and warm up. */
const THREADS_FROM = { plain: 64 * MIB, packed: 2 * MIB };
/** With more threads than these, they would only wait for the main thread to collect their digests. */
const MOST_THREADS = { plain: 2, packed: 4 };
const PIECES_AHEAD_PER_THREAD = 4;

export interface DigestSink {
  /** Each scanner numbers its texts for itself, so a digest comes with the number of its scanner. */
  take(digest: Digest, scanner: number): void;
  /** For a digest from past the point at which its file broke off. Only its texts count, for the files that follow. */
  addTexts(digest: Digest, scanner: number): void;
  /** `isStreamCut` means that the file's download or its compressed stream broke off. */
  endFile(file: File, isStreamCut: boolean): void;
}

export async function scanLog(log: EventLog, options: OpenOptions, sink: DigestSink): Promise<void> {
  const onRead = progressReporter(options, log.size);
  const count = await threadsNeeded(log);
  if (count === 0) return scanHere(log, onRead, sink);
  const threads = new ThreadedScan(count, onRead, sink);
  try {
    for (const part of log.parts) await threads.scan(part);
    await threads.finish();
  } finally {
    threads.stop();
  }
}

/** Unpacking is most of the work, so it gets every core. For a plain log, one core is left to the main thread. */
async function threadsNeeded({ parts, size }: EventLog): Promise<number> {
  if (size === null || size < THREADS_FROM.packed) return 0;
  const codec = await detectCodec(parts[0] as File);
  if (codec && codec !== "gzip") return Math.min(MOST_THREADS.packed, availableParallelism());
  // Copying a download to a thread costs nearly as much as scanning it.
  const isWorthIt = codec || (size >= THREADS_FROM.plain && parts[0]?.localPath !== undefined);
  return isWorthIt ? Math.min(MOST_THREADS.plain, availableParallelism() - 1) : 0;
}

async function scanHere({ parts, size }: EventLog, onRead: (length: Bytes) => void, sink: DigestSink): Promise<void> {
  const tape = new Tape(new Float64Array(TAPE_LENGTH), (digest) => sink.take(digest, 0));
  const scanner = new Scanner(tape, size ?? 0);
  for (const part of parts) {
    const isStreamCut = await breaksOff(async () => {
      for await (const chunk of utf8Content(part, onRead)) scanner.push(chunk);
    });
    scanner.endSegment();
    tape.flush();
    sink.endFile(part, isStreamCut);
  }
}

async function breaksOff(read: () => Promise<void>): Promise<boolean> {
  try {
    await read();
    return false;
  } catch (error) {
    if (error instanceof CutOffError) return true;
    throw error;
  }
}

/** Deals the segments of a log to the threads in turn, and takes their answers in the order of the log. */
class ThreadedScan {
  readonly #threads: ScanThread[];
  /** What is left to do for the pieces and files that were sent, oldest first. */
  readonly #pending: (() => Promise<void> | void)[] = [];
  readonly #broken = new Set<File>();
  #segments = 0;

  constructor(
    count: number,
    private readonly onRead: (length: Bytes) => void,
    private readonly sink: DigestSink,
  ) {
    this.#threads = Array.from({ length: count }, () => new ScanThread());
  }

  async scan(file: File): Promise<void> {
    const isCut = await breaksOff(async () => {
      for await (const piece of piecesOf(file, this.#threads.length, this.onRead)) {
        await this.#catchUp(this.#threads.length * PIECES_AHEAD_PER_THREAD - 1);
        this.#send(piece, file);
      }
    });
    this.#pending.push(() => this.sink.endFile(file, isCut || this.#broken.has(file)));
  }

  finish(): Promise<void> {
    return this.#catchUp(0);
  }

  stop(): void {
    for (const thread of this.#threads) thread.stop();
  }

  async #catchUp(mostPending: number): Promise<void> {
    while (this.#pending.length > mostPending) await this.#pending.shift()?.();
  }

  #send(piece: Piece, file: File): void {
    const number = this.#segments % this.#threads.length;
    const thread = this.#threads[number] as ScanThread;
    thread.send(piece);
    const isReadByThread = "path" in piece.content;
    if (piece.endsSegment) this.#segments++;
    const take = (digest: Digest): void => {
      if (isReadByThread) this.onRead(digest.bytes);
      if (this.#broken.has(file)) this.sink.addTexts(digest, number);
      else this.sink.take(digest, number);
    };
    this.#pending.push(async () => {
      const end = await thread.receive(take).catch((error) => {
        // A thread runs ahead, so its error can be about a later file than this one.
        throw "syscall" in error ? explainFileError(error.path ?? file.location, error) : error;
      });
      if (end === "broken") this.#broken.add(file);
    });
  }
}
