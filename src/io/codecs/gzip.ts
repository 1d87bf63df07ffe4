import { createGunzip } from "node:zlib";
import { KIB } from "../../core/units.js";
import { BrokenStream, sliceChunks } from "./framing.js";

/**
 * Feeds zlib directly instead of iterating over its stream. The iterator would drop its buffered output when the stream
 * fails, as it does on a cut-off file.
 */
export async function* decoder(stored: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
  const gunzip = createGunzip({ chunkSize: 256 * KIB });
  const unpacked: Buffer[] = [];
  let failure: NodeJS.ErrnoException | undefined;
  let wake = (): void => {};
  gunzip.on("data", (content: Buffer) => unpacked.push(content));
  gunzip.on("error", (error) => {
    failure = error;
  });
  gunzip.on("close", () => wake());
  const after = (start: (done: () => void) => void): Promise<void> =>
    new Promise((resolve) => {
      wake = resolve;
      if (gunzip.closed) resolve();
      else start(resolve);
    });

  try {
    for await (const slice of sliceChunks(stored, 64 * KIB)) {
      // zlib unpacks this slice on another thread while the caller reads the one before.
      const ready = unpacked.splice(0);
      const written = after((done) => gunzip.write(slice, done));
      yield* ready;
      await written;
      if (failure) break;
    }
    await after(() => gunzip.end());
    yield* unpacked;
    if (failure) throw new BrokenStream(failure.code === "Z_BUF_ERROR" ? "is cut off" : "is damaged");
  } finally {
    gunzip.destroy();
  }
}
