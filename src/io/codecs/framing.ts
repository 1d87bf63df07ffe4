// What the codecs share: cutting a compressed stream into blocks, and reporting where it is cut off or damaged.
import { type Bytes, MIB } from "../../core/units.js";

/** Thrown by a decoder at the point past which nothing can be decoded. */
export class BrokenStream extends Error {
  constructor(readonly how: "is cut off" | "is damaged") {
    super(how);
  }
}

export type Decoder = (stored: AsyncIterable<Buffer>) => AsyncIterable<Buffer>;

/** A block of a compressed stream, as its header describes it. */
export interface PackedBlock {
  /** The length of the block, including its header. */
  length: Bytes;
  /** Whether what follows it can be unpacked without what came before. */
  endsFrame: boolean;
}

/** Reads the header at the start of `bytes`, or returns `null` if it needs more bytes. It throws on a damaged header. */
export type BlockReader = (bytes: Buffer) => PackedBlock | null;

/** Spark writes blocks of 32 KiB, and lz4-java allows none larger than this. A larger length must be damaged. */
const LARGEST_BLOCK: Bytes = 32 * MIB;

/** A stream of self-contained blocks, each led by a header that gives its length. */
export interface Framing {
  /** The length of the block at the start of `bytes`, header included; `null` if more bytes are needed to tell. */
  lengthOf(bytes: Buffer): Bytes | null;
  /** May throw anything on a damaged block. */
  unpack(block: Buffer): Uint8Array;
}

export async function* decodeBlocks(stored: AsyncIterable<Buffer>, framing: Framing): AsyncIterable<Buffer> {
  let rest = Buffer.alloc(0);
  for await (const chunk of stored) {
    rest = Buffer.concat([rest, chunk]);
    for (let length = framing.lengthOf(rest); length !== null; length = framing.lengthOf(rest)) {
      if (checkedBlockSize(length) > rest.length) break;
      yield unpackOrThrow(framing, rest.subarray(0, length));
      rest = rest.subarray(length);
    }
  }
  if (rest.length > 0) throw new BrokenStream("is cut off");
}

/** Makes a `BlockReader` for a format whose blocks are self-contained, so that each block ends a frame. */
export function selfContainedBlockReader(lengthOf: Framing["lengthOf"]): BlockReader {
  return (bytes) => {
    const length = lengthOf(bytes);
    return length === null ? null : { length, endsFrame: true };
  };
}

/**
 * Makes a function that is given the slices of a stream in order. For each it returns the last offset at which a frame
 * ends, or 0 if none does. It reads only the headers. After a damaged one it finds no more, and leaves that to the decoder.
 */
export function boundaryFinder(readBlock: BlockReader): (slice: Buffer) => Bytes {
  let headerStart = Buffer.alloc(0);
  /** Where the next header starts, and whether a frame ends there. */
  let at = 0;
  let endsFrame = false;
  return (slice) => {
    const bytes = headerStart.length > 0 ? Buffer.concat([headerStart, slice]) : slice;
    let boundary = 0;
    try {
      while (at <= bytes.length) {
        if (endsFrame) boundary = Math.max(0, at - headerStart.length);
        const block = readBlock(bytes.subarray(at));
        if (!block) break;
        at += block.length;
        endsFrame = block.endsFrame;
      }
    } catch {
      at = Infinity;
    }
    headerStart = Buffer.from(bytes.subarray(at));
    at = Math.max(0, at - bytes.length);
    return boundary;
  };
}

function unpackOrThrow(framing: Framing, block: Buffer): Buffer {
  try {
    return asBuffer(framing.unpack(block));
  } catch {
    throw new BrokenStream("is damaged");
  }
}

/** Returns a size that a header declares, and throws if no writer would make a block so large. */
export function checkedBlockSize(declared: Bytes): Bytes {
  assertIntact(declared <= LARGEST_BLOCK);
  return declared;
}

/** Throws unless something that is true of every undamaged stream holds. */
export function assertIntact(holds: boolean): void {
  if (!holds) throw new BrokenStream("is damaged");
}

export const asBuffer = (bytes: Uint8Array): Buffer => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);

/** Cuts chunks into slices of at most `length` bytes, which also bounds what one of them can unpack to. */
export async function* sliceChunks(chunks: AsyncIterable<Buffer>, length: Bytes): AsyncGenerator<Buffer> {
  for await (const chunk of chunks) {
    for (let at = 0; at < chunk.length; at += length) yield chunk.subarray(at, at + length);
  }
}
