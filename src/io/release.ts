import { MessageChannel } from "node:worker_threads";
import { type Bytes, KIB } from "../core/units.js";

const NOT_WORTH_FREEING: Bytes = 8 * KIB;

const { port1: closedPort } = new MessageChannel();
closedPort.close();

/**
 * Frees a buffer at once, if it has its memory to itself. V8 would let 64 MB of such memory pile up before it looks for
 * any to free. Memory that is transferred to a closed port is dropped.
 */
export function release(bytes: Buffer): void {
  const isOwn = bytes.length === bytes.buffer.byteLength && bytes.length > NOT_WORTH_FREEING;
  if (isOwn) closedPort.postMessage(null, [bytes.buffer as ArrayBuffer]);
}
