import { on } from "node:events";
import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { MIB } from "../../core/units.js";
import { asBuffer, BrokenStream } from "./framing.js";
import { CODECS } from "./index.js";
import type { Message, UnpackRequest } from "./off-thread.js";

const BUFFERS = 8;

const { codec, input }: UnpackRequest = workerData;
const parent = parentPort as MessagePort;
const freed = on(parent, "message");
const post = (message: Message): void => parent.postMessage(message);

/** Asks for the next chunk before it unpacks this one. */
async function* stored(): AsyncIterable<Buffer> {
  post({ kind: "more" });
  for await (const [chunk] of on(input, "message")) {
    if (chunk === null) return;
    post({ kind: "more" });
    yield asBuffer(chunk);
  }
}

const buffers = Array.from({ length: BUFFERS }, () => Buffer.from(new SharedArrayBuffer(MIB)));
let sent = 0;
let length = 0;
const current = (): Buffer<SharedArrayBuffer> => buffers[sent % BUFFERS] as Buffer<SharedArrayBuffer>;

async function send(): Promise<void> {
  post({ kind: "content", buffer: current().buffer, length });
  length = 0;
  if (++sent >= BUFFERS) await freed.next();
}

async function unpack(): Promise<void> {
  let broken: BrokenStream["how"] | undefined;
  try {
    for await (const content of (await CODECS[codec].load()).decoder(stored())) {
      for (let at = 0; at < content.length; ) {
        const copied = Math.min(content.length - at, MIB - length);
        // Into shared memory, `copy` goes a word or a byte at a time, and `fill` five times as fast.
        current().fill(content.subarray(at, at + copied), length, length + copied);
        at += copied;
        length += copied;
        if (length === MIB) await send();
      }
    }
  } catch (error) {
    if (!(error instanceof BrokenStream)) throw error;
    broken = error.how;
  }
  await send();
  post({ kind: "end", broken });
}

void unpack();
