// compress-lzf's chunks: "ZV", a type, a big-endian stored length and, when packed, the original length.
import { assertIntact, type BlockReader, type Decoder, decodeBlocks, selfContainedBlockReader } from "./framing.js";

const STORED_HEADER = 5;
const PACKED_HEADER = 7;

const isPacked = (block: Buffer): boolean => block[2] === 1;

function lengthOf(bytes: Buffer): number | null {
  if (bytes.length < STORED_HEADER) return null;
  assertIntact(bytes.toString("latin1", 0, 2) === "ZV");
  return (isPacked(bytes) ? PACKED_HEADER : STORED_HEADER) + bytes.readUInt16BE(3);
}

/** A control byte under 32 counts literals. Any other holds a copy's length and the high bits of its distance. */
function unpack(block: Buffer): Uint8Array {
  if (!isPacked(block)) return block.subarray(STORED_HEADER);
  const content = Buffer.allocUnsafe(block.readUInt16BE(STORED_HEADER));
  let from = PACKED_HEADER;
  let to = 0;
  while (from < block.length) {
    const control = block[from++] ?? 0;
    if (control < 32) {
      for (const end = to + control + 1; to < end; ) content[to++] = block[from++] ?? 0;
    } else {
      const length = (control >> 5) + 2 + (control >> 5 === 7 ? (block[from++] ?? 0) : 0);
      const distance = (((control & 31) << 8) | (block[from++] ?? 0)) + 1;
      assertIntact(distance <= to);
      for (const end = to + length; to < end; to++) content[to] = content[to - distance] ?? 0;
    }
  }
  assertIntact(from === block.length && to === content.length);
  return content;
}

export const decoder: Decoder = (stored) => decodeBlocks(stored, { lengthOf, unpack });

export const blockReader = (): BlockReader => selfContainedBlockReader(lengthOf);
