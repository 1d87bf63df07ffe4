// The main thread's side of a scanning thread. The other side is `scan.worker.ts`.
import { on } from "node:events";
import { SHARE_ENV, Worker } from "node:worker_threads";
import { builtFile } from "../../../core/data.js";
import type { Digest } from "./digest.js";
import type { Piece } from "./pieces.js";

/** A thread answers each piece with one or more digests, of which only the last has an `end`. */
export interface ScanAnswer {
  digest: Digest;
  /** `broken` means that the compressed stream is cut off or damaged in this piece. */
  end?: "whole" | "broken";
}

export class ScanThread {
  /** Counts the digests that have been read. The thread may write over their numbers, which are in shared memory. */
  readonly #taken = new Int32Array(new SharedArrayBuffer(4));
  readonly #worker = new Worker(builtFile("scan.worker.cjs"), {
    workerData: this.#taken,
    execArgv: [],
    env: SHARE_ENV,
    // The thread keeps little of what it allocates, so a larger young generation would only take memory.
    resourceLimits: { maxYoungGenerationSizeMb: 6 },
  });
  readonly #answers = on(this.#worker, "message");

  send(piece: Piece): void {
    // The bytes lie in a larger buffer that the reader will use again, so the thread gets a copy of its own.
    const copy = "path" in piece.content ? null : new Uint8Array(piece.content);
    this.#worker.postMessage({ ...piece, content: copy ?? piece.content }, copy ? [copy.buffer] : []);
  }

  /** Hands over the digests of the oldest piece that is not yet answered. Each is valid only during the call. */
  async receive(take: (digest: Digest) => void): Promise<"whole" | "broken"> {
    for (;;) {
      const [{ digest, end }]: [ScanAnswer] = (await this.#answers.next()).value;
      take(digest);
      Atomics.add(this.#taken, 0, 1);
      Atomics.notify(this.#taken, 0);
      if (end) return end;
    }
  }

  stop(): void {
    // The thread runs ahead, and may yet fail on a later piece. An error that nothing listens for ends the process.
    void this.#worker.on("error", () => {}).terminate();
  }
}
