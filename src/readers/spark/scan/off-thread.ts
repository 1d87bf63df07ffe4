// Runs the scanner on a worker thread, so that scanning and collecting take a core each.
import { on } from "node:events";
import { Worker } from "node:worker_threads";
import { builtFile } from "../../../core/data.js";
import { explained } from "../../../io/local.js";
import type { Digest } from "./digest.js";

export interface ScanRequest {
  /** Local files that are not compressed. */
  paths: string[];
  /** Counts the digests that have been read, whose numbers the worker may write over. */
  taken: Int32Array;
}

/** A digest is valid only until the next one is asked for. */
export async function* scanOffThread(paths: string[]): AsyncIterable<Digest> {
  const taken = new Int32Array(new SharedArrayBuffer(4));
  const worker = new Worker(builtFile("scan.worker.cjs"), {
    workerData: { paths, taken } satisfies ScanRequest,
    execArgv: [],
  });
  let finished = 0;
  try {
    for await (const [digest] of on(worker, "message") as AsyncIterable<[Digest]>) {
      yield digest;
      if (digest.isLast && ++finished === paths.length) return;
      Atomics.add(taken, 0, 1);
      Atomics.notify(taken, 0);
    }
  } catch (error) {
    throw error instanceof Error && "syscall" in error ? explained(paths[finished] as string, error) : error;
  } finally {
    // It runs ahead, and may have failed on a later file. An error that nothing listens for ends the process.
    void worker.on("error", () => {}).terminate();
  }
}
