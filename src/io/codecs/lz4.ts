// lz4-java's block stream, not the frame format of the `lz4` command. Each block has the magic, a token,
// and three little-endian words: stored length, original length, checksum.
import { decompress } from "lz4-wasm-nodejs";
import xxhash, { type XXHashAPI } from "xxhash-wasm";
import { lazy } from "../../core/data.js";
import { assertIntact, type BlockReader, checkedBlockSize, decodeBlocks, selfContainedBlockReader } from "./framing.js";

const MAGIC = "LZ4Block";
const HEADER = 21;
const STORED = 0x10;
const CHECKSUM_SEED = 0x9747b28c;
const CHECKSUM_BITS = 0x0fffffff;

const hashes = lazy(xxhash);

function lengthOf(bytes: Buffer): number | null {
  if (bytes.length < HEADER) return null;
  assertIntact(bytes.toString("latin1", 0, MAGIC.length) === MAGIC);
  return HEADER + bytes.readUInt32LE(9);
}

function unpack(block: Buffer, { h32Raw }: XXHashAPI): Uint8Array {
  const originalLength = checkedBlockSize(block.readUInt32LE(13));
  const checksum = block.readUInt32LE(17);
  if (originalLength === 0) return new Uint8Array();
  // The library wants the original length just before the data, where the checksum was.
  block.writeUInt32LE(originalLength, HEADER - 4);
  const isStored = (block.readUInt8(8) & 0xf0) === STORED;
  const content = isStored ? block.subarray(HEADER) : decompress(block.subarray(HEADER - 4));
  assertIntact((h32Raw(content, CHECKSUM_SEED) & CHECKSUM_BITS) === checksum);
  return content;
}

export async function* decoder(stored: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
  const hash = await hashes();
  yield* decodeBlocks(stored, { lengthOf, unpack: (block) => unpack(block, hash) });
}

export const blockReader = (): BlockReader => selfContainedBlockReader(lengthOf);
