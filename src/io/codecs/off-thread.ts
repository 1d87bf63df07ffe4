// Runs a decoder on a worker thread, so that unpacking and parsing take a core each.
import { on } from "node:events";
import { MessageChannel, type MessagePort, Worker } from "node:worker_threads";
import { builtFile } from "../../core/data.js";
import { BrokenStream } from "./framing.js";
import type { Codec } from "./index.js";

export interface UnpackRequest {
  codec: Codec;
  /** Gives the next stored chunk each time that the worker says `more`, and `null` after the last. */
  input: MessagePort;
}

/** Each `content` is answered once it has been read, and only then does the worker fill its buffer again. */
export type Message =
  | { kind: "more" }
  | { kind: "content"; buffer: SharedArrayBuffer; length: number }
  | { kind: "end"; broken?: BrokenStream["how"] };

export async function* decodeOffThread(codec: Codec, stored: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
  const { port1: input, port2 } = new MessageChannel();
  const workerData: UnpackRequest = { codec, input: port2 };
  const worker = new Worker(builtFile("unpack.worker.cjs"), { workerData, transferList: [port2], execArgv: [] });
  const source = stored[Symbol.asyncIterator]();
  let failure: unknown;
  const nextStored = async (): Promise<Uint8Array | null> => {
    try {
      const { done, value } = await source.next();
      return done ? null : new Uint8Array(value);
    } catch (error) {
      // What was read before is still unpacked.
      failure = error;
      return null;
    }
  };
  try {
    for await (const [message] of on(worker, "message") as AsyncIterable<[Message]>) {
      if (message.kind === "more") {
        input.postMessage(await nextStored());
      } else if (message.kind === "content") {
        yield Buffer.from(message.buffer, 0, message.length);
        worker.postMessage("free");
      } else if (failure || message.broken) throw failure ?? new BrokenStream(message.broken ?? "is damaged");
      else return;
    }
  } finally {
    input.close();
    await Promise.all([worker.terminate(), source.return?.()]);
  }
}
