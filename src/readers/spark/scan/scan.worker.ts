import { closeSync, openSync, readSync } from "node:fs";
import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { type Bytes, KIB } from "../../../core/units.js";
import { bufferOf } from "../../../io/read-ahead.js";
import { NEWLINE } from "../lines.js";
import type { ScanRequest } from "./off-thread.js";
import { Scanner } from "./scanner.js";
import { TAPE_LENGTH, Tape } from "./tape.js";

/** It is still in the processor's second-level cache when the scanner comes to it. */
const CHUNK: Bytes = 192 * KIB;
/** How many digests the scanner may be ahead. */
const TAPES = 16;

const parent = parentPort as MessagePort;
const tapes = Array.from({ length: TAPES }, () => new Float64Array(new SharedArrayBuffer(TAPE_LENGTH * 8)));
const buffer = bufferOf(CHUNK);

const read = (descriptor: number, at: Bytes): Bytes => readSync(descriptor, buffer, 0, CHUNK, at);

function scan({ paths, taken }: ScanRequest): void {
  let sent = 0;
  const tape = new Tape(tapes[0] as Float64Array, (digest) => {
    parent.postMessage(digest);
    sent++;
    while (sent - Atomics.load(taken, 0) === TAPES) Atomics.wait(taken, 0, sent - TAPES);
    return tapes[sent % TAPES] as Float64Array;
  });
  const scanner = new Scanner(tape, Infinity);
  for (const path of paths) scanFile(path, scanner);
}

function scanFile(path: string, scanner: Scanner): void {
  const descriptor = openSync(path, "r");
  let at: Bytes = 0;
  for (let length = read(descriptor, at); length > 0; length = read(descriptor, at)) {
    // To read the start of a line again costs less than to join its pieces.
    const whole = buffer.lastIndexOf(NEWLINE, length - 1) + 1 || length;
    scanner.push(buffer.subarray(0, whole));
    at += whole;
  }
  scanner.endFile();
  closeSync(descriptor);
}

scan(workerData);
