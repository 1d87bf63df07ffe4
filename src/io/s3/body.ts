import type { IncomingMessage } from "node:http";
import { finished } from "node:stream/promises";
import { release } from "../release.js";
import { SILENCE } from "./client.js";

/** Hands over each chunk of a response, which is valid only during the call. Rejects if the response breaks off or stalls. */
export async function receive(body: IncomingMessage | undefined, take: (chunk: Buffer) => void): Promise<void> {
  if (!body) return;
  // The socket of a response that has come whole may already serve another request.
  const socket = body.complete ? null : body.socket;
  const silence = setTimeout(() => body.destroy(new Error("the response stalled")), SILENCE);
  // Node reads the socket into a new buffer each time, and parses it before this is called. When no chunk is waiting in
  // the body, nothing needs that buffer any more.
  const releaseRead = (bytes: Buffer): void => {
    if (body.readableLength === 0) release(bytes);
  };
  socket?.on("data", releaseRead);
  body.on("data", (chunk: Buffer) => {
    silence.refresh();
    take(chunk);
    release(chunk);
  });
  try {
    await finished(body);
  } finally {
    clearTimeout(silence);
    socket?.off("data", releaseRead);
  }
}
