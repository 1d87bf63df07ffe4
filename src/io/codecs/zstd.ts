// Spark closes a frame on every flush, so a log is many frames, and the last may be unfinished.
import { ZSTDDecoder } from "zstddec/stream";
import { type Bytes, KIB } from "../../core/units.js";
import { asBuffer, assertIntact, type BlockReader, BrokenStream, sliceChunks } from "./framing.js";

const SLICE: Bytes = 16 * KIB;
/**
 * On damaged input the library neither throws nor advances. We detect that when it takes more steps without output than
 * a slice can hold frames.
 */
const MOST_EMPTY_STEPS = SLICE / 8;

const zstd = new ZSTDDecoder();

export async function* decoder(stored: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
  await zstd.init();
  // The library pulls its input synchronously, at most one slice in each step, so a slice is put ready before each step.
  let waiting: Buffer | undefined;
  let emptySteps = 0;
  function* take(): Iterable<Buffer> {
    while (waiting) {
      const slice = waiting;
      [waiting, emptySteps] = [undefined, 0];
      yield slice;
    }
  }
  const steps = zstd.decodeStreaming(take());
  function step(): Buffer | null {
    const { done, value } = nextOrCutOff(steps);
    if (done) return null;
    emptySteps = value.length > 0 ? 0 : emptySteps + 1;
    assertIntact(emptySteps <= MOST_EMPTY_STEPS);
    return asBuffer(value);
  }

  try {
    for await (const slice of sliceChunks(stored, SLICE)) {
      waiting = slice;
      while (waiting) yield step() ?? Buffer.alloc(0);
    }
    for (let content = step(); content; content = step()) yield content;
  } finally {
    // The library frees its memory only when it runs to its end.
    waiting = undefined;
    try {
      while (step());
    } catch {}
  }
}

function nextOrCutOff(steps: Iterator<Uint8Array>): IteratorResult<Uint8Array> {
  try {
    return steps.next();
  } catch {
    throw new BrokenStream("is cut off");
  }
}

const MAGIC = 0xfd2fb528;
const REPEATED_BYTE = 1;

/** Follows the headers of frames and of their blocks, as RFC 8878 lays them out in section 3.1.1. */
export function blockReader(): BlockReader {
  /** The length of the checksum that ends the current frame. `null` between frames. */
  let checksum: Bytes | null = null;
  return (bytes) => {
    if (bytes.length < (checksum === null ? 5 : 3)) return null;
    if (checksum === null) {
      assertIntact(bytes.readUInt32LE(0) === MAGIC);
      const flags = bytes.readUInt8(4);
      const window = flags & 0x20 ? 0 : 1;
      const dictionaryId = (1 << (flags & 3)) >> 1;
      const contentSize = flags >> 6 === 0 ? 1 - window : 1 << (flags >> 6);
      checksum = flags & 4 ? 4 : 0;
      return { length: 5 + window + dictionaryId + contentSize, endsFrame: false };
    }
    const header = bytes.readUIntLE(0, 3);
    const endsFrame = (header & 1) === 1;
    const length = 3 + (((header >> 1) & 3) === REPEATED_BYTE ? 1 : header >> 3) + (endsFrame ? checksum : 0);
    if (endsFrame) checksum = null;
    return { length, endsFrame };
  };
}
